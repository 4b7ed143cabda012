package qauto

import (
	"context"
	"fmt"
	"net/url"
	"path"
	"strings"

	"qauto-mcp/internal/models"
)

// hostedSite has the PDFs of the manuals that the local garage lists.
const hostedSite = "https://qauto.forstudy.space"

// Manuals returns the repair manuals of a car's model. partial says that hosted QAuto has more than this backend lists.
func (c *Client) Manuals(ctx context.Context, car models.Car) (manuals []models.Manual, partial bool, err error) {
	query := fmt.Sprintf("/instructions?carBrandId=%d&carModelId=%d&", car.CarBrandID, car.CarModelID)
	instructions, err := allPages(ctx, c, query, func(instruction models.Instruction) models.ID { return instruction.ID })

	site := hostedSite
	partial = c.Announced().AnyCar // a guest has no Has
	if !partial {
		site = strings.TrimSuffix(c.Backend().BaseURL, "/api")
	}
	folder := fmt.Sprintf("%s/public/instructions/%s/%s/", site, url.PathEscape(strings.ToLower(car.Brand)),
		url.PathEscape(strings.ToLower(car.Model)))
	for _, instruction := range instructions {
		manuals = append(manuals,
			models.Manual{Title: instruction.Description, URL: folder + url.PathEscape(path.Base(instruction.Filename))})
	}
	return manuals, partial, err
}
