package qauto

import (
	"context"
	"fmt"
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

// The calls that each of models.DatedKinds has.

// Between returns the records of some cars in some dates, oldest first. A backend without a logbook has none.
func Between[T models.Dated](ctx context.Context, c *Client, cars []models.Car, dates models.DateRange) ([]T, error) {
	if !c.Has.Logbook {
		return nil, nil
	}
	query := newestQuery(models.KindOf[T](), cars, dates)
	records, err := allPages(ctx, c, query, func(record T) models.ID { return record.Ref().ID })
	records = lists.Filter(records, func(record T) bool {
		return slices.ContainsFunc(cars, func(car models.Car) bool { return car.ID == record.Ref().CarID })
	})
	slices.SortFunc(records, models.ByDay)
	return records, err
}

// Readings returns a car's records of one kind in some dates, as far as they are about its odometer.
func (c *Client) Readings(
	ctx context.Context, kind models.Kind, car models.Car, dates models.DateRange,
) ([]models.Reading, error) {
	query := newestQuery(kind, []models.Car{car}, dates)
	return allPages(ctx, c, query, func(reading models.Reading) models.ID { return reading.ID })
}

// LatestReadings returns the newest of what Readings returns, and how many there are in all.
func (c *Client) LatestReadings(
	ctx context.Context, kind models.Kind, car models.Car, dates models.DateRange, limit models.PageSize,
) (latest []models.Reading, total int, _ error) {
	return onePage[models.Reading](ctx, c, newestQuery(kind, []models.Car{car}, dates), 0, limit)
}

// onePage returns a part of a list, and its total. A backend without a logbook has none of these lists.
func onePage[T any](
	ctx context.Context, c *Client, query string, offset models.Offset, limit models.PageSize,
) (records []T, total int, _ error) {
	if !c.Has.Logbook {
		return nil, 0, nil
	}
	reply, err := call[[]T](ctx, c, get(query+fmt.Sprintf("offset=%d&limit=%d", offset, limit)))
	if err != nil {
		return nil, 0, err
	}
	return *reply.Data, models.Given(reply.TotalItems, len(*reply.Data)), nil
}

func newestQuery(kind models.Kind, cars []models.Car, dates models.DateRange) string {
	return fmt.Sprintf("/%s?%sorder=newest&from=%s&to=%s&", kind.Collection(), onlyCar(cars), dates.From, dates.To)
}
