package words

import "testing"

func TestShortenCountsCharacters(t *testing.T) {
	if got := Shorten("пробіг", 4) + Shorten("пробіг", 6); got != "проб…пробіг" {
		t.Error(got)
	}
}

func TestJoining(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{JoinWithAnd(nil), ""},
		{JoinWithAnd([]string{"a"}), "a"},
		{JoinWithAnd([]string{"a", "b"}), "a and b"},
		{JoinWithAnd([]string{"a", "b", "c"}), "a, b and c"},
		{Sentences("", "One.", "", "Two."), "One. Two."},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}
