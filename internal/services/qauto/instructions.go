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

// Instructions returns the repair manuals of a model.
func (c *Client) Instructions(ctx context.Context, brandID, modelID models.ID) ([]models.Instruction, error) {
	query := fmt.Sprintf("/instructions?carBrandId=%d&carModelId=%d&", brandID, modelID)
	return allPages(ctx, c, query, func(manual models.Instruction) models.ID { return manual.ID })
}

// InstructionURL returns the link to a manual's PDF.
func (c *Client) InstructionURL(brand, model string, manual models.Instruction) string {
	site := hostedSite
	if !c.IsLocalGarage() {
		site = strings.TrimSuffix(c.Address(), "/api")
	}
	return fmt.Sprintf("%s/public/instructions/%s/%s/%s", site,
		url.PathEscape(strings.ToLower(brand)), url.PathEscape(strings.ToLower(model)), url.PathEscape(path.Base(manual.Filename)))
}
