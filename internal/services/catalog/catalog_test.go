package catalog

import (
	"io"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/qauto"
)

func TestResolve(t *testing.T) {
	for name, test := range map[string]struct {
		query  Query
		custom bool
		// want is the car's name, or the error's code.
		want       string
		wantCustom bool
	}{
		"by names":                     {query: Query{Brand: "bmw", Model: "x5"}, want: "BMW X5"},
		"by ids":                       {query: Query{BrandID: 1, ModelID: 1}, want: "Audi TT"},
		"by ids and names that agree":  {query: Query{BrandID: 1, Brand: "audi", ModelID: 1, Model: "tt"}, want: "Audi TT"},
		"a brand's id as its name":     {query: Query{Brand: "01", Model: "TT"}, want: "Audi TT"},
		"by model alone":               {query: Query{Model: "Focus"}, want: "Ford Focus"},
		"the whole name as the brand":  {query: Query{Brand: "bmw x5"}, want: "BMW X5"},
		"the whole name as the model":  {query: Query{Model: "Porsche 911"}, want: "Porsche 911"},
		"a Cyrillic letter":            {query: Query{Brand: "BMW", Model: "Х5"}, want: "BMW X5"},
		"a known name is never custom": {query: Query{Brand: "audi", Model: "tt"}, custom: true, want: "Audi TT"},
		"a custom car": {
			query: Query{Brand: " ЗАЗ ", Model: "Таврія  Нова"}, custom: true,
			want: "ЗАЗ Таврія Нова", wantCustom: true,
		},

		"nothing":                    {want: "invalid_input"},
		"a brand alone":              {query: Query{Brand: "Audi"}, want: "invalid_input"},
		"an id and a name that vary": {query: Query{BrandID: 1, Brand: "BMW", Model: "X5"}, want: "invalid_input"},
		"a near miss":                {query: Query{Brand: "Audy", Model: "TT"}, want: "not_found"},
		"another brand's model":      {query: Query{Brand: "Audi", Model: "X5"}, want: "not_found"},
		"an unknown id, with custom": {query: Query{BrandID: 99, Model: "Golf"}, custom: true, want: "not_found"},
		"a custom car without model": {query: Query{Brand: "Skoda"}, custom: true, want: "invalid_input"},
		"a custom name too long": {
			query: Query{Brand: "Skoda", Model: strings.Repeat("x", 61)}, custom: true, want: "invalid_input",
		},
		"a control character": {query: Query{Brand: "Skoda", Model: "a\x1bb"}, custom: true, want: "invalid_input"},
	} {
		car, err := Bundled().Resolve(test.query, test.custom)
		got := car.Name()
		if err != nil {
			got = string(models.AsError(err).Code)
		}
		if got != test.want || err == nil && car.Custom() != test.wantCustom {
			t.Errorf("%s: got %+v, %v; want %s", name, car, err, test.want)
		}
	}
}

func TestALongBrandIsRefusedBeforeItIsSearched(t *testing.T) {
	_, err := Bundled().FindBrand(0, strings.Repeat("x", models.MaxTextLength+1))
	if !models.HasCode(err, models.InvalidInput) {
		t.Error(err)
	}
}

// slowQAuto has one brand and one model, and takes longer to say so than a call usually waits.
type slowQAuto struct{}

func (slowQAuto) RoundTrip(*http.Request) (*http.Response, error) {
	time.Sleep(2 * usualWait)
	body := strings.NewReader(`{"status":"ok","data":[{"id":6,"carBrandId":6,"title":"Tesla"}]}`)
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(body)}, nil
}

func TestAMissWaitsForASlowCatalog(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		remote := qauto.New(qauto.Options{
			BaseURL: &url.URL{}, Transport: slowQAuto{}, Timeout: time.Minute, Log: slog.New(slog.DiscardHandler),
		})
		if brand, err := Refreshing(t.Context(), remote).FindBrand(6, ""); err != nil || brand.Title != "Tesla" {
			t.Errorf("got %+v, %v; want Tesla", brand, err)
		}
	})
}

func TestSameModel(t *testing.T) {
	tt := models.Car{CarModelID: 1, Brand: "Audi", Model: "TT"}
	for _, test := range []struct {
		a, b models.Car
		want bool
	}{
		{tt, tt, true},
		{tt, models.Car{CarModelID: 2, Brand: "Audi", Model: "R8"}, false},
		{models.Car{Brand: "Škoda", Model: "Fabia"}, models.Car{Brand: "skoda", Model: "FABIA"}, true},
		{models.Car{Brand: "Škoda", Model: "Fabia"}, models.Car{Brand: "Škoda", Model: "Kodiaq"}, false},
	} {
		if SameModel(test.a, test.b) != test.want {
			t.Errorf("%s and %s: want %t", test.a.Name(), test.b.Name(), test.want)
		}
	}
}
