package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"qauto-mcp/bench/peers/peer"
)

const floodConnections = 50

// The rows of the flood's table.
const (
	alone       = "Alone"
	besideFlood = "Beside the flood"
)

// measureFlood times one user on the local garage: alone, and while another keeps listing a long log.
func (l lab) measureFlood(ctx context.Context, duration time.Duration, into *table) (err error) {
	p, address, err := l.startHTTP(ctx, l.newGarage())
	if err != nil {
		return err
	}
	defer p.end(&err)
	transport := &http.Transport{MaxIdleConnsPerHost: floodConnections + 1}
	defer transport.CloseIdleConnections()
	const lightUser, flooder = 0, 1
	connect := func(user int) *client { return newHTTPClient(transport, address, usualProtocol, user) }
	light := connect(lightUser)
	if err := errors.Join(enrol(light, lightUser, 1), enrol(connect(flooder), flooder, longLog)); err != nil {
		return err
	}
	if err := timeLightUser(light, duration, into, alone); err != nil {
		return err
	}

	flooding, stop := context.WithCancel(ctx)
	var flood errgroup.Group
	var started sync.WaitGroup
	started.Add(floodConnections)
	for range floodConnections {
		flood.Go(func() error {
			c := connect(flooder)
			err := listFills(c)
			for started.Done(); err == nil && flooding.Err() == nil; {
				err = listFills(c)
			}
			return err
		})
	}
	started.Wait()
	err = timeLightUser(light, duration, into, besideFlood)
	stop()
	return errors.Join(err, flood.Wait())
}

// enrol makes a user's account, with one car that has this many fills.
func enrol(c *client, user, fills int) error {
	form := fmt.Sprintf(`{"name":"Test","lastName":"Driver","email":"user%d@example.com","password":%q}`, user, password)
	if _, err := callTool[struct{}](c, "signup", form); err != nil {
		return err
	}
	arguments := fmt.Sprintf(`{"text":%q,"brand":"Audi","model":"TT","apply":true}`, fuelLog(fills))
	_, err := callTool[struct{}](c, "import_expenses", arguments)
	return err
}

func listFills(c *client) error {
	const limit = 500
	page, err := callTool[struct{ Expenses []struct{} }](c, "get_expenses", fmt.Sprintf(`{"limit":%d}`, limit))
	if err == nil && len(page.Expenses) != limit {
		err = fmt.Errorf("get_expenses gave %d fills of %d", len(page.Expenses), limit)
	}
	return err
}

// timeLightUser pauses between calls, so that they fall evenly on the flood's busy and quiet moments.
func timeLightUser(c *client, duration time.Duration, into *table, row string) error {
	const pause = 5 * time.Millisecond
	var latencies []float64
	for end := time.Now().Add(duration); len(latencies) == 0 || time.Now().Before(end); time.Sleep(pause) {
		start := time.Now()
		cars, err := callTool[[]peer.Car](c, "get_cars", "{}")
		if err != nil {
			return err
		}
		if len(cars) != 1 {
			return fmt.Errorf("get_cars gave %d cars of 1", len(cars))
		}
		latencies = append(latencies, milliseconds(time.Since(start)))
	}
	into.add(row, sample{p50: quantile(latencies, 0.5), p99: quantile(latencies, 0.99)})
	return nil
}
