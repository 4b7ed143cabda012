package economy

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

// stations compares what each station charged with the car's other fills of the same month and fuel. Prices rise, so
// a plain average would favour the station that was used longest ago. The cheapest of each fuel comes first.
func (all tanks) stations() []models.Station {
	stations := []models.Station{}
	for _, t := range all {
		stations = append(stations, t.stations()...)
	}
	return stations
}

func stationOf(f *fill) string { return strings.ToLower(strings.Join(strings.Fields(f.Station), " ")) }

func byStation(fills []*fill) map[string][]*fill {
	groups := map[string][]*fill{}
	for _, f := range fills {
		groups[stationOf(f)] = append(groups[stationOf(f)], f)
	}
	return groups
}

func (t tank) stations() (stations []models.Station) {
	// extra is what was paid above the other stations' price, for the quantity in compared.
	extra, compared := map[string]float64{}, map[string]float64{}
	usual := lists.Filter(paidFills(t.fills), func(f *fill) bool { return !f.oddPrice })
	for _, dates := range periods(usual, models.ByMonth) {
		month := within(usual, dates)
		cost, quantity := costOf(month), quantityOf(month)
		for name, own := range byStation(month) {
			if len(own) < len(month) {
				elsewhere := (cost - costOf(own)) / (quantity - quantityOf(own))
				extra[name] += costOf(own) - elsewhere*quantityOf(own)
				compared[name] += quantityOf(own)
			}
		}
	}
	for name, own := range byStation(t.fills) {
		station := models.Station{
			Station: own[len(own)-1].Station, Fuel: t.fuel, Fills: len(own),
			Quantity: quantityOf(own), AveragePrice: averagePrice(own),
		}
		if compared[name] > 0 {
			station.PriceDifference = new(models.Round(extra[name]/compared[name], 9))
		}
		if name != "" {
			stations = append(stations, station)
		}
	}
	slices.SortFunc(stations, func(a, b models.Station) int {
		unknown := math.Inf(1)
		return cmp.Or(cmp.Compare(models.Given(a.PriceDifference, unknown), models.Given(b.PriceDifference, unknown)),
			cmp.Compare(a.AveragePrice, b.AveragePrice), cmp.Compare(a.Station, b.Station))
	})
	return stations
}
