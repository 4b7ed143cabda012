// Package catalog knows the brands and models, and finds them by the names that people type.
package catalog

import (
	"context"
	"sync"
	"time"

	"qauto-mcp/data"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/qauto"
)

const (
	cacheTTL = time.Hour
	// pauseBetweenRefreshes limits the requests after a failure, and when many unknown names come.
	pauseBetweenRefreshes = time.Minute
	// Any call waits a little for a refresh that has just started. A call that would otherwise fail waits longer.
	usualWait     = 250 * time.Millisecond
	waitAfterMiss = 2 * time.Second
)

// Catalog starts as the bundled copy. On a remote backend it refreshes itself when it is used.
type Catalog struct {
	remote *qauto.Client
	// lifetime ends a refresh when the server stops.
	lifetime context.Context

	mu        sync.Mutex
	known     models.Catalog
	fetchedAt time.Time
	// The latest refresh: when it started, and a channel that is closed at its end.
	triedAt time.Time
	tried   chan struct{}
}

// Bundled returns the catalog that is built into the binary.
func Bundled() *Catalog { return &Catalog{known: data.Catalog} }

// Refreshing returns the bundled catalog, kept up to date from a remote QAuto.
func Refreshing(lifetime context.Context, remote *qauto.Client) *Catalog {
	return &Catalog{known: data.Catalog, remote: remote, lifetime: lifetime}
}

// All returns every brand and model. Callers must not change the slices.
func (c *Catalog) All() models.Catalog {
	c.refresh(cacheTTL, usualWait)
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.known
}

// lookUp tries a search again with a fresh catalog if it misses.
func lookUp[T any](c *Catalog, search func() (T, error)) (T, error) {
	found, err := search()
	if c.remote == nil || !models.HasCode(err, models.NotFound) {
		return found, err
	}
	c.refresh(0, waitAfterMiss)
	return search()
}

// refresh fetches the catalog if it is older than maxAge, and waits a while for a fetch that is under way.
func (c *Catalog) refresh(maxAge, wait time.Duration) {
	if c.remote == nil {
		return
	}
	c.mu.Lock()
	if time.Since(c.fetchedAt) > maxAge && time.Since(c.triedAt) > pauseBetweenRefreshes {
		c.triedAt, c.tried = time.Now(), make(chan struct{})
		go c.fetch(c.tried)
	}
	tried, deadline := c.tried, c.triedAt.Add(wait)
	c.mu.Unlock()

	select {
	case <-tried:
	case <-time.After(time.Until(deadline)):
	}
}

// fetch keeps the old catalog on any failure, which the client has logged.
func (c *Catalog) fetch(done chan<- struct{}) {
	defer close(done)
	var fetched models.Catalog
	var both sync.WaitGroup
	both.Go(func() { fetched.Brands, _ = c.remote.Brands(c.lifetime) })
	both.Go(func() { fetched.Models, _ = c.remote.Models(c.lifetime) })
	both.Wait()

	c.mu.Lock()
	defer c.mu.Unlock()
	if len(fetched.Brands) > 0 && len(fetched.Models) > 0 {
		c.known, c.fetchedAt = fetched, time.Now()
	}
}
