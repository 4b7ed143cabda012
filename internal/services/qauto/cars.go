package qauto

import (
	"context"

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
	return fetch[[]models.Car](ctx, c, get("/cars"))
}

// Car returns one car.
func (c *Client) Car(ctx context.Context, id models.ID) (models.Car, error) {
	return fetch[models.Car](ctx, c, get("/cars/"+id.String()))
}

// AddCar adds a car from the catalog.
func (c *Client) AddCar(ctx context.Context, car models.NewCar) (models.Car, error) {
	return fetch[models.Car](ctx, c, post("/cars", car))
}

// AddCustomCar adds a car outside the catalog. It needs models.AnyCar.
func (c *Client) AddCustomCar(ctx context.Context, car models.CustomCar) (models.Car, error) {
	return fetch[models.Car](ctx, c, post("/cars/custom", car))
}

// UpdateCar changes a car. QAuto ignores fields that it does not like, so check the result.
func (c *Client) UpdateCar(ctx context.Context, id models.ID, change models.CarChange) (models.Car, error) {
	return fetch[models.Car](ctx, c, put("/cars/"+id.String(), change))
}

// RenameCar gives a car a name outside the catalog. It needs models.AnyCar.
func (c *Client) RenameCar(ctx context.Context, id models.ID, name models.CustomCar) (models.Car, error) {
	return fetch[models.Car](ctx, c, put("/cars/custom/"+id.String(), name))
}

// DeleteCar deletes a car.
func (c *Client) DeleteCar(ctx context.Context, id models.ID) error {
	return perform(ctx, c, remove("/cars/"+id.String()))
}
