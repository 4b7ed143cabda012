// Package resources has what a host can read and give to the model. People choose these by title and description.
package resources

import (
	"context"
	"path"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"qauto-starter/data"
	"qauto-starter/services"
)

// AddCars registers the catalog: whole, and brand by brand.
func AddCars(server *mcp.Server) {
	server.AddResource(&mcp.Resource{
		URI:         "qauto://cars/catalog",
		Name:        "car_catalog",
		Title:       "Car catalog",
		Description: "All the brands and models that add_car accepts, with their ids.",
		MIMEType:    "application/json",
	}, readCatalog)
	server.AddResourceTemplate(&mcp.ResourceTemplate{
		URITemplate: "qauto://cars/brands/{brand_id}",
		Name:        "car_brand",
		Title:       "Car brand models",
		Description: "The models of one brand, found by the brand's id.",
		MIMEType:    "application/json",
	}, readBrand)
}

func readCatalog(context.Context, *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
	return &mcp.ReadResourceResult{Contents: []*mcp.ResourceContents{{Text: string(data.CarCatalog)}}}, nil
}

func readBrand(_ context.Context, request *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
	brand, found := services.FindBrand(path.Base(request.Params.URI))
	if !found {
		return nil, mcp.ResourceNotFoundError(request.Params.URI)
	}
	return &mcp.ReadResourceResult{Contents: []*mcp.ResourceContents{{Text: brand}}}, nil
}
