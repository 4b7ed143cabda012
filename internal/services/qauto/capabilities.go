package qauto

import (
	"context"

	"qauto-mcp/internal/models"
)

// WithCapabilities returns the client with its Has set. Every good reply tells what the backend can do, so it is
// asked only if there was none yet.
func (c *Client) WithCapabilities(ctx context.Context) (*Client, error) {
	if c.announced.Load() == nil {
		if _, err := c.Settings(ctx); err != nil {
			return nil, err
		}
	}
	knowing := *c
	knowing.Has = c.Announced()
	return &knowing, nil
}

// Announced returns what the backend's latest good reply said that it can do. Before any, that is nothing.
func (b *backend) Announced() models.Capabilities {
	return models.Given(b.announced.Load(), models.Capabilities{})
}

// isLocalGarage reports whether the backend is a local garage, in this process or behind a URL.
func (c *Client) isLocalGarage() bool { return c.Has.AnyCar }

func (c *Client) checkAble(able bool, task string) error {
	if able {
		return nil
	}
	return models.Errorf(models.Refused, "%s cannot %s. Nothing was changed. "+
		"The local garage can; it is used when QAUTO_BASE_URL is unset.", c.name(), task)
}

// CheckLogbook refuses something that only the logbook can keep, on a backend that has none.
func (c *Client) CheckLogbook(what string) error {
	if c.Has.Logbook {
		return nil
	}
	return models.Errorf(models.Refused, "%s has no logbook, so it cannot keep %s. Nothing was changed. "+
		"Of a fill it keeps the date, the reading, the litres and the cost. "+
		"The local garage keeps the rest too; it is used when QAUTO_BASE_URL is unset.", c.name(), what)
}
