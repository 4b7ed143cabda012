package qauto

import (
	"context"
	"strconv"

	"qauto-mcp/internal/models"
)

// The calls that every kind of record has. They follow from its models.Kind.

func pathOf[T models.Record]() string { return "/" + models.KindOf[T]().Collection() }

// Get returns one record.
func Get[T models.Record](ctx context.Context, c *Client, id models.ID) (T, error) {
	record, err := fetch[T](ctx, c, get(pathOf[T]()+"/"+id.String()))
	if models.HasCode(err, models.NotFound) {
		failure := models.Missing(models.KindOf[T](), id)
		failure.StatusCode = models.AsError(err).StatusCode
		return record, failure
	}
	return record, err
}

// List returns the logbook's records of one car, or of all the account's cars. A backend without a logbook has none.
func List[T models.Record](ctx context.Context, c *Client, cars ...models.Car) ([]T, error) {
	if !c.Has.Logbook {
		return nil, nil
	}
	return allPages(ctx, c, pathOf[T]()+"?"+onlyCar(cars), func(record T) models.ID { return record.Ref().ID })
}

// Add stores a record of the logbook, unless its car has an equal one. force confirms its reading.
func Add[T models.Record](ctx context.Context, c *Client, record T, force bool) (T, error) {
	return repeatable[T](ctx, c, post(pathOf[T](), withForce(record, force)))
}

// Update replaces a record of the logbook.
func Update[T models.Record](ctx context.Context, c *Client, record T, force bool) (T, error) {
	return repeatable[T](ctx, c, put(pathOf[T]()+"/"+record.Ref().ID.String(), withForce(record, force)))
}

func withForce(record models.Record, force bool) any {
	body := models.FieldsOf(record)
	body["forceMileage"] = []byte(strconv.FormatBool(force))
	return body
}

// Delete deletes a record of the logbook.
func Delete[T models.Record](ctx context.Context, c *Client, id models.ID) error {
	_, err := repeatable[any](ctx, c, deletion(pathOf[T]()+"/"+id.String()))
	return err
}

// CountRecords counts the records of one car, or of all the account's cars.
func (c *Client) CountRecords(ctx context.Context, cars ...models.Car) (models.Counts, error) {
	if !c.Has.Logbook {
		page, err := c.ListExpenses(ctx, cars, models.ExpenseQuery{Limit: 1})
		return models.Counts{models.FillKind: page.Total}, err
	}
	counts := models.Counts{}
	for _, kind := range models.Kinds {
		reply, err := call[[]struct{}](ctx, c, get("/"+kind.Collection()+"?"+onlyCar(cars)+"limit=1"))
		if err != nil {
			return nil, err
		}
		counts[kind] = models.Given(reply.TotalItems, len(*reply.Data))
	}
	return counts, nil
}

// onlyCar is the part of a query that chooses one car. Several cars are always all of the account's.
func onlyCar(cars []models.Car) string {
	if len(cars) != 1 {
		return ""
	}
	return "carId=" + cars[0].ID.String() + "&"
}
