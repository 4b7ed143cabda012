package qauto

import (
	"context"
	"net/url"

	"qauto-mcp/internal/models"
)

// CheckLogbook refuses something that only the logbook can keep, on a backend that has none.
// What a backend has is known from its replies, so a read must come first.
func (c *Client) CheckLogbook(what string) error {
	if c.Supports(models.Logbook) {
		return nil
	}
	return models.Errorf(models.Refused, "%s has no logbook, so it cannot keep %s. Nothing was changed. Of a fill it keeps the date, the reading, the litres and the cost. "+
		"The local garage keeps the rest too; it is used when QAUTO_BASE_URL is unset.", c.name(), what)
}

// wantsLogbook is true until a reply shows that the backend has none.
func (b *backend) wantsLogbook() bool {
	return b.extensions.Load() == nil || b.Supports(models.Logbook)
}

// Costs returns every cost of one car, or of all the account's cars.
func (c *Client) Costs(ctx context.Context, cars ...models.Car) ([]models.Cost, error) {
	return allPages(ctx, c, "/costs?"+onlyCar(cars), func(cost models.Cost) models.ID { return cost.ID })
}

// onlyCar is the part of a query that chooses one car. Several cars are always all of the account's.
func onlyCar(cars []models.Car) string {
	if len(cars) != 1 {
		return ""
	}
	return "carId=" + cars[0].ID.String() + "&"
}

// Cost returns one cost.
func (c *Client) Cost(ctx context.Context, id models.ID) (models.Cost, error) {
	return fetch[models.Cost](ctx, c, get("/costs/"+id.String()))
}

// AddCost stores a cost, unless its car has an equal one.
func (c *Client) AddCost(ctx context.Context, cost models.Cost) (models.Cost, error) {
	return repeatable[models.Cost](ctx, c, post("/costs", cost))
}

// UpdateCost replaces a cost.
func (c *Client) UpdateCost(ctx context.Context, cost models.Cost) (models.Cost, error) {
	return repeatable[models.Cost](ctx, c, put("/costs/"+cost.ID.String(), cost))
}

// DeleteCost deletes a cost.
func (c *Client) DeleteCost(ctx context.Context, id models.ID) error {
	_, err := repeatable[any](ctx, c, deletion("/costs/"+id.String()))
	return err
}

// Reminders returns the reminders of one car, or of all the account's cars.
func (c *Client) Reminders(ctx context.Context, cars ...models.Car) ([]models.RunningReminder, error) {
	return fetch[[]models.RunningReminder](ctx, c, get("/reminders?"+onlyCar(cars)))
}

// SetReminder stores a reminder in the place of its car's one with that title.
func (c *Client) SetReminder(ctx context.Context, rule models.ReminderRule, today models.Date) (models.RunningReminder, error) {
	return repeatable[models.RunningReminder](ctx, c, put("/reminders", models.NewReminder{ReminderRule: rule, SetOn: today}))
}

// DeleteReminder deletes a reminder.
func (c *Client) DeleteReminder(ctx context.Context, id models.ID) error {
	_, err := repeatable[any](ctx, c, deletion("/reminders/"+id.String()))
	return err
}

// LatestChange returns the change that undo would take back.
func (c *Client) LatestChange(ctx context.Context) (models.Change, error) {
	return fetch[models.Change](ctx, c, get("/changes/latest"))
}

// Undo takes the latest change back. It is refused if a record of it was changed since.
func (c *Client) Undo(ctx context.Context, change models.Change) error {
	_, err := repeatable[any](ctx, c, deletion("/changes/"+url.PathEscape(change.ID)))
	return err
}
