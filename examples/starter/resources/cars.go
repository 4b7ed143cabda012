// Package resources has what a host can read and give to the model. People choose these by title and description.
package resources

import (
	"context"
	"encoding/json"
	"path"
	"strconv"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"qauto-starter/services"
)

// handlers gives the resources' functions their services.
type handlers struct{ catalog services.Catalog }

// AddCars registers the catalog: whole, and brand by brand.
func AddCars(server *mcp.Server, catalog services.Catalog) {
	h := handlers{catalog}
	server.AddResource(catalogResource, h.readCatalog)
	server.AddResourceTemplate(brandTemplate, h.readBrand)
}

var catalogResource = &mcp.Resource{
	URI:         "qauto://cars/catalog",
	Name:        "car_catalog",
	Title:       "Car catalog",
	Description: "All the brands and models that add_car accepts, with their ids.",
	MIMEType:    "application/json",
}

func (h handlers) readCatalog(_ context.Context, request *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
	return asJSON(request.Params.URI, h.catalog)
}

var brandTemplate = &mcp.ResourceTemplate{
	URITemplate: "qauto://cars/brands/{brand_id}",
	Name:        "car_brand",
	Title:       "Car brand models",
	Description: "The models of one brand, found by the brand's id.",
	MIMEType:    "application/json",
}

func (h handlers) readBrand(_ context.Context, request *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
	uri := request.Params.URI
	id, err := strconv.Atoi(path.Base(uri))
	brand, found := h.catalog.Brand(id)
	if err != nil || !found {
		return nil, mcp.ResourceNotFoundError(uri)
	}
	return asJSON(uri, brand)
}

func asJSON(uri string, value any) (*mcp.ReadResourceResult, error) {
	text, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	return &mcp.ReadResourceResult{Contents: []*mcp.ResourceContents{{URI: uri, Text: string(text)}}}, nil
}
