// Package catalog knows the brands and models, and finds them by the names that people type.
package catalog

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"time"

	"qauto-mcp/data"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/qauto"
)

const (
	freshFor           = time.Hour
	pauseAfterAFailure = time.Minute
	// A call waits this long for a refresh that is under way, then answers with what it has.
	patience = 250 * time.Millisecond
)

// Catalog starts as the bundled copy. On a remote backend it refreshes itself when it is used.
type Catalog struct {
	remote *qauto.Client
	// lifetime ends a refresh when the server stops.
	lifetime context.Context

	mu          sync.Mutex
	known       models.Catalog
	nextRefresh time.Time
	// waiting is done when the latest refresh has ended or run out of patience.
	waiting context.Context
}

// Bundled returns the catalog that is built into the binary.
func Bundled() *Catalog {
	var catalog Catalog
	if err := json.Unmarshal(data.CarCatalog, &catalog.known); err != nil {
		panic(fmt.Sprintf("the bundled catalog is not JSON: %v", err))
	}
	return &catalog
}

// Refreshing returns the bundled catalog, kept up to date from a remote QAuto.
func Refreshing(lifetime context.Context, remote *qauto.Client) *Catalog {
	catalog := Bundled()
	catalog.remote, catalog.lifetime = remote, lifetime
	return catalog
}

// All returns every brand and model. Callers must not change the slices.
func (c *Catalog) All() models.Catalog {
	if c.remote != nil {
		<-c.refreshIfStale()
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.known
}

func (c *Catalog) refreshIfStale() <-chan struct{} {
	c.mu.Lock()
	defer c.mu.Unlock()
	if now := time.Now(); now.After(c.nextRefresh) {
		c.nextRefresh = now.Add(pauseAfterAFailure)
		waiting, stopWaiting := context.WithTimeout(c.lifetime, patience)
		c.waiting = waiting
		go func() {
			defer stopWaiting()
			c.refresh()
		}()
	}
	return c.waiting.Done()
}

// refresh keeps the old catalog on any failure, which the client has logged.
func (c *Catalog) refresh() {
	brands, err := c.remote.Brands(c.lifetime)
	if err != nil || len(brands) == 0 {
		return
	}
	carModels, err := c.remote.Models(c.lifetime)
	if err != nil || len(carModels) == 0 {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.known, c.nextRefresh = models.Catalog{Brands: brands, Models: carModels}, time.Now().Add(freshFor)
}
