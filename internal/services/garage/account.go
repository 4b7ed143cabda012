package garage

import (
	"context"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/qauto"
)

// Account is what most use cases read first: the units, and the cars.
type Account struct {
	models.Settings
	Cars []models.Car
}

// ReadAccount reads the account that a client acts as.
func ReadAccount(ctx context.Context, api *qauto.Client) (account Account, err error) {
	if account.Settings, err = api.Settings(ctx); err != nil {
		return account, err
	}
	account.Cars, err = api.Cars(ctx)
	return account, err
}

// Only returns the account with just the car that a name means. An empty name keeps all cars.
func (a Account) Only(name string) (Account, error) {
	if name == "" {
		return a, nil
	}
	car, err := FindCar(a.Cars, name)
	return Account{Settings: a.Settings, Cars: []models.Car{car}}, err
}

// Car returns the car that a record belongs to.
func (a Account) Car(id models.ID) models.Car {
	car, _ := lists.Find(a.Cars, func(car models.Car) bool { return car.ID == id }) // a record's car is always there
	return car
}
