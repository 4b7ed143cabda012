package words

import (
	"slices"
	"testing"
)

func TestFold(t *testing.T) {
	for name, want := range map[string]string{
		"BMW X5": "bmwx5", "Škoda": "skoda", "Mercedes-Benz": "mercedesbenz", "ВМW Х5": "bmwx5",
		"Golf 1,6": "golf1.6", "Golf 16": "golf16", "C++": "c++", " . ": "",
	} {
		if got := Fold(name); got != want {
			t.Errorf("Fold(%q) = %q, want %q", name, got, want)
		}
	}
	if got := Split("Ford  - Focus"); !slices.Equal(got, []string{"ford", "focus"}) {
		t.Errorf("the words are %q", got)
	}
}

func TestOfName(t *testing.T) {
	for name, want := range map[string][]string{
		"Adds a car, once.": {"adds", "a", "car", "once"},
		"total_cost_eur":    {"total", "cost", "eur"},
		"dry-run":           {"dry", "run"},
		"totalCostEUR":      {"total", "cost", "eur"},
		"OdometerKm":        {"odometer", "km"},
		"MAX_SIZE":          {"max", "size"},
		"listURLs":          {"list", "urls"},
		"toBase64 s3":       {"to", "base64", "s3"},
		"цінаЗаЛітр":        {"ціна", "за", "літр"},
		"里程 km":             {"里程", "km"},
		" _-. ":             nil,
	} {
		if got := OfName(name); !slices.Equal(got, want) {
			t.Errorf("OfName(%q) = %q, want %q", name, got, want)
		}
	}
}
