package qauto

import (
	"context"
	"slices"
	"time"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

// QAuto's rules stop a second copy of an expense, but not of a car. So after a car's reply is lost,
// the account's next list of cars waits a little: a retry then finds a car that was stored late.
const (
	waitAfterLostReply = 2 * time.Second
	waitAfterTimeout   = 5 * time.Second
	maxLateCars        = 4096
)

// findAddedCar looks for a car like wanted that is not among those that existed before.
func (c *Client) findAddedCar(wanted models.Car, existing []models.Car) readBack[models.Car] {
	isAdded := func(car models.Car) bool {
		sameModel := car.CarModelID == wanted.CarModelID && (!car.Custom() || car.Name() == wanted.Name())
		return sameModel && (car.InitialMileage == wanted.Mileage || car.Mileage == wanted.Mileage) &&
			!slices.ContainsFunc(existing, func(old models.Car) bool { return old.ID == car.ID })
	}
	return func(ctx context.Context) (models.Car, bool, error) {
		cars, err := c.Cars(ctx)
		added, found := lists.Find(cars, isAdded)
		return added, found, err
	}
}

// expectLateCar starts the wait, if err is that of a lost reply.
func (c *Client) expectLateCar(err error) {
	switch failure := models.AsError(err); {
	case failure.ReplyLost && failure.StillRunning:
		c.lateCars.Add(c.account, time.Now().Add(waitAfterTimeout))
	case failure.ReplyLost:
		c.lateCars.Add(c.account, time.Now().Add(waitAfterLostReply))
	}
}

func (c *Client) waitForLateCar(ctx context.Context) error {
	if until, ok := c.lateCars.Peek(c.account); ok && time.Now().Before(until) {
		return sleep(ctx, time.Until(until))
	}
	return nil
}
