package qauto

import (
	"context"

	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
)

// Brands returns the catalog's brands. It needs no session.
func (c *Client) Brands(ctx context.Context) ([]models.Brand, error) {
	return fetch[[]models.Brand](ctx, c, get("/cars/brands"))
}

// Models returns the catalog's models. It needs no session.
func (c *Client) Models(ctx context.Context) ([]models.Model, error) {
	return fetch[[]models.Model](ctx, c, get("/cars/models"))
}

// Cars returns the account's cars.
func (c *Client) Cars(ctx context.Context) ([]models.Car, error) {
	if err := c.waitForLateCar(ctx); err != nil {
		return nil, err
	}
	return fetch[[]models.Car](ctx, c, get("/cars"))
}

// Car returns one car.
func (c *Client) Car(ctx context.Context, id models.ID) (models.Car, error) {
	return fetch[models.Car](ctx, c, get("/cars/"+id.String()))
}

// AddCar adds a car to a garage that now holds existing.
func (c *Client) AddCar(ctx context.Context, car models.Car, existing []models.Car) (models.Car, error) {
	if err := c.CheckNewCar(car, existing); err != nil {
		return models.Car{}, err
	}
	req := post("/cars", newCarBody(car))
	if car.Custom() {
		req.path = "/cars/custom"
	}
	added, err := write(ctx, c, req, c.findAddedCar(car, existing))
	c.expectLateCar(err) // only after a lost reply
	return added, err
}

// carBody is the body of every write to a car. Empty fields are not sent.
type carBody struct {
	CarBrandID   models.ID        `json:"carBrandId,omitempty"`
	CarModelID   models.ID        `json:"carModelId,omitempty"`
	Mileage      *models.Mileage  `json:"mileage,omitempty"`
	CarCreatedAt models.Timestamp `json:"carCreatedAt,omitempty"`
	// These need an extension: Has.AnyCar, Has.OlderFills, and Has.Logbook.
	Brand          string          `json:"brand,omitempty"`
	Model          string          `json:"model,omitempty"`
	InitialMileage *models.Mileage `json:"initialMileage,omitempty"`
	ForceMileage   bool            `json:"forceMileage,omitempty"`
	models.CarDetails
}

func newCarBody(car models.Car) carBody {
	if car.Custom() {
		return carBody{Brand: car.Brand, Model: car.Model, Mileage: &car.Mileage, CarDetails: car.CarDetails}
	}
	return carBody{
		CarBrandID: car.CarBrandID, CarModelID: car.CarModelID, Mileage: &car.Mileage, CarDetails: car.CarDetails,
	}
}

// CheckNewCar refuses a car that QAuto would not take.
func (c *Client) CheckNewCar(car models.Car, existing []models.Car) error {
	if err := logbook.CheckCarCount(len(existing) + 1); err != nil {
		return err
	}
	return c.CheckKeepable(car)
}

// CheckKeepable refuses a name or details that this backend has no place for.
func (c *Client) CheckKeepable(car models.Car) error {
	if car.Custom() && !c.Has.AnyCar {
		err := models.Errorf(models.Refused, "This QAuto takes only cars from its catalog, and %s is not in it. "+
			"The local garage takes any car: it is used when QAUTO_BASE_URL is unset.", car.Name())
		return models.Advise(err, "get_models", "Here, pick the closest from get_models.")
	}
	if car.CarDetails != (models.CarDetails{}) {
		return c.CheckLogbook("a car's nickname, plate, year, fuel, fillsToFull, soldOn, vin or note")
	}
	return nil
}

// DeleteCar deletes a car with its expenses.
func (c *Client) DeleteCar(ctx context.Context, id models.ID) error {
	path := "/cars/" + id.String()
	if err := c.remove(ctx, path, path, models.NotFound); err != nil || c.isLocalGarage() {
		return err
	}
	c.deleteOrphans(ctx, id)
	return nil
}

// deleteOrphans is needed if hosted QAuto keeps a deleted car's expenses. A failure does no harm: they are never
// listed.
func (c *Client) deleteOrphans(ctx context.Context, carID models.ID) {
	orphans, err := c.Expenses(ctx, carID)
	for i := 0; err == nil && i < len(orphans); i++ {
		err = c.DeleteExpense(ctx, orphans[i].ID)
	}
}
