package qauto

import (
	"context"

	"qauto-mcp/internal/models"
)

// UpdateCar turns car into wanted. That takes two writes when it also gets a name outside the catalog.
func (c *Client) UpdateCar(ctx context.Context, car, wanted models.Car) (models.Car, error) {
	err := c.CheckKeepable(wanted)
	if err != nil {
		return car, err
	}
	renaming, lowering := wanted.Custom() && wanted.Name() != car.Name(), wanted.Mileage < car.Mileage
	if renaming {
		rename := put("/cars/custom/"+car.ID.String(), carBody{Brand: wanted.Brand, Model: wanted.Model})
		if car, err = c.writeCar(ctx, car.ID, rename,
			func(stored models.Car) bool { return stored.Name() == wanted.Name() }); err != nil {
			return car, err
		}
	}
	isWanted := func(stored models.Car) bool {
		return stored.CarModelID == wanted.CarModelID &&
			(stored.Mileage == wanted.Mileage || stored.Mileage > wanted.Mileage && !lowering) &&
			stored.CarDetails == wanted.CarDetails &&
			stored.InitialMileage == wanted.InitialMileage &&
			stored.CarCreatedAt.Date() == wanted.CarCreatedAt.Date()
	}
	if isWanted(car) {
		return car, nil
	}
	changed, err := c.writeCar(ctx, car.ID, put("/cars/"+car.ID.String(), changeBetween(car, wanted)), isWanted)
	if err != nil && renaming {
		err = models.Explain(err, "The new name was stored.")
	}
	return changed, err
}

// changeBetween repeats the brand, model and mileage: hosted QAuto was only seen to take a new date together with them.
func changeBetween(car, wanted models.Car) carBody {
	change := carBody{
		CarBrandID: wanted.CarBrandID, CarModelID: wanted.CarModelID, CarDetails: wanted.CarDetails,
		ForceMileage: wanted.Mileage < car.Mileage,
	}
	if wanted.Mileage > 0 || change.ForceMileage { // some instances refuse a zero
		change.Mileage = &wanted.Mileage
	}
	if wanted.CarCreatedAt.Date() != car.CarCreatedAt.Date() {
		change.CarCreatedAt = wanted.CarCreatedAt
	}
	if wanted.InitialMileage != car.InitialMileage {
		change.InitialMileage = &wanted.InitialMileage
	}
	return change
}

// writeCar reads the car back even after a good reply, because QAuto answers 200 to a change that it ignores.
func (c *Client) writeCar(
	ctx context.Context, id models.ID, req request, isWanted func(models.Car) bool,
) (models.Car, error) {
	car, err := write(ctx, c, req, func(ctx context.Context) (models.Car, bool, error) {
		stored, err := c.Car(ctx, id)
		return stored, isWanted(stored), err
	})
	if err != nil || c.isLocalGarage() && isWanted(car) { // its reply is the stored car
		return car, err
	}
	if stored, err := c.Car(ctx, id); err == nil {
		car = stored
	}
	if !isWanted(car) {
		return car, models.Errorf(models.Refused,
			"QAuto answered ok but did not store all of the change. The car is now %s, in the garage since %s.", car.Describe(),
			car.CarCreatedAt.Date())
	}
	return car, nil
}
