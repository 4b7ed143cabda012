package qauto

import (
	"strings"

	"qauto-mcp/internal/models"
)

// supports reports whether the backend's latest reply announced an extension.
func (b *backend) supports(extension models.Extension) bool {
	header, _ := b.extensions.Load().(string)
	return strings.Contains(header, string(extension))
}

// isLocalGarage reports whether the backend is a local garage, in this process or behind a URL.
func (c *Client) isLocalGarage() bool { return c.supports(models.AnyCar) }

// HasLogbook reports whether the backend keeps costs, reminders, undo and the details of cars and fills.
func (c *Client) HasLogbook() bool { return c.supports(models.Logbook) }

// CheckLogbook refuses something that only the logbook can keep, on a backend that has none.
// What a backend has is known from its replies, so a read must come first.
func (c *Client) CheckLogbook(what string) error {
	if c.HasLogbook() {
		return nil
	}
	return models.Errorf(models.Refused, "%s has no logbook, so it cannot keep %s. Nothing was changed. Of a fill it keeps the date, the reading, the litres and the cost. "+
		"The local garage keeps the rest too; it is used when QAUTO_BASE_URL is unset.", c.name(), what)
}

// mayHaveLogbook is true until a reply shows that the backend has none.
func (b *backend) mayHaveLogbook() bool {
	return b.extensions.Load() == nil || b.supports(models.Logbook)
}
