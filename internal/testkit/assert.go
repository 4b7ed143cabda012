package testkit

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// Equal requires two values to be the same.
func Equal[T any](t testing.TB, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

// Contains requires each part in a text.
func Contains(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in: %s", part, text)
		}
	}
}

// Mentions requires each fact in a message: a number, or the name of an argument, a tool or a car.
// A fact must be a whole word or number, so "2" is not found in "25" or "2.5", nor "car" in "carId".
func Mentions(t testing.TB, message string, facts ...string) {
	t.Helper()
	for _, fact := range facts {
		pattern := regexp.QuoteMeta(fact)
		if regexp.MustCompile(`^\w`).MatchString(fact) {
			pattern = `(^|[^\w.]|\D\.)` + pattern
		}
		if regexp.MustCompile(`\w$`).MatchString(fact) {
			pattern += `($|[^\w.]|\.$|\.\D)`
		}
		if !regexp.MustCompile(pattern).MatchString(message) {
			t.Errorf("no mention of %q in: %s", fact, message)
		}
	}
}

// Has requires the fields of a JSON object in the reply's data, which may have other fields too.
func (r Reply) Has(object string) Reply {
	r.t.Helper()
	data, want := Convert[Args](r.t, r.Data), Convert[Args](r.t, json.RawMessage(object))
	got := Args{}
	for field := range want {
		got[field] = data[field]
	}
	Equal(r.t, got, want)
	return r
}

// HasItems requires the reply's data to be a list of this length.
func (r Reply) HasItems(count int) Reply {
	r.t.Helper()
	Equal(r.t, len(Convert[[]any](r.t, r.Data)), count)
	return r
}
