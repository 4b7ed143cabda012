package words

import "testing"

func TestMentions(t *testing.T) {
	const (
		springs = "Rear coil springs on Audi TT"
		oil     = "Engine oil and filter on BMW 3"
		plugs   = "Spark plugs on Audi TT"
		links   = "Rear anti roll bar links on Audi TT"
		wipers  = "Front windshield wipers on Audi TT"
		strut   = "Rear suspension strut on Ford Fiesta"
	)
	for _, test := range []struct {
		title, query string
		want         bool
	}{
		{oil, "", true},
		{oil, "oil", true},
		{oil, "how to change the OIL filters?", true},
		{oil, "filter,oil manuals", true},
		{oil, "air filter", false},
		{springs, "coil spring", true},
		{"Front brake pads on Ford Focus", "pad", true},

		// A query of common words alone does not find everything.
		{"Oil change", "change", true},
		{"Insurance", "change", false},
		{"Insurance", "the replacement", false},
		{"Paid twice?", "?", true},
		{"Insurance", "?", false},

		// A part of a word is another word.
		{springs, "oil", false},
		{springs, "rings", false},
		{springs, "oil springs", false},
		{plugs, "park", false},
		{plugs, "lugs", false},
		{strut, "pension", false},
		{links, "troll", false},
		{"Airbag on Fiat Palio", "air", false},

		// A long enough beginning stands for the word.
		{strut, "susp", true},
		{wipers, "wipe", true},

		// Words may be written together, apart or with a hyphen, on either side.
		{plugs, "sparkplugs", true},
		{plugs, "spark-plug", true},
		{"Sparkplugs on Audi TT", "spark plugs", true},
		{"Airbag on Fiat Palio", "air bag", true},
		{wipers, "wind shield", true},
		{links, "antirollbar", true},
		{"Rear anti-roll bar on Audi TT", "roll bar", true},
		{"Front coil springs on BMW X5", "x-5", true},
	} {
		if got := Mentions(test.title, test.query); got != test.want {
			t.Errorf("Mentions(%q, %q) = %t", test.title, test.query, got)
		}
	}
}
