package tools

import (
	"context"
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"qauto-starter/formatting"
	"qauto-starter/models"
	"qauto-starter/services"
)

// AddCars registers the tools of the garage.
func AddCars(server *mcp.Server, session *services.Session) {
	h := handlers{session}
	mcp.AddTool(server, addCarTool, h.addCar)
	mcp.AddTool(server, getCarsTool, h.getCars)
}

var addCarTool = &mcp.Tool{
	Name:  "add_car",
	Title: "Add car to garage",
	Description: "Put one more car into the user's garage. Take both ids from qauto://cars/catalog. " +
		"Every call adds a car, so look with get_cars before you repeat one.",
	InputSchema:  models.AddCarSchema(),
	OutputSchema: formatting.Schema[models.Car](),
	Annotations:  &mcp.ToolAnnotations{DestructiveHint: new(false)},
}

func (h handlers) addCar(
	ctx context.Context, _ *mcp.CallToolRequest, request models.AddCarRequest,
) (*mcp.CallToolResult, formatting.Result[models.Car], error) {
	var car models.Car
	if err := h.session.Do(ctx, http.MethodPost, "/cars", request, &car); err != nil {
		return formatting.Error[models.Car](err)
	}
	return formatting.OK(car, "Added %s %s.", car.Brand, car.Model)
}

var getCarsTool = &mcp.Tool{
	Name:         "get_cars",
	Title:        "List user cars",
	Description:  "List the cars that the user has, with their ids and mileage.",
	InputSchema:  models.Schema[struct{}](),
	OutputSchema: formatting.Schema[[]models.Car](),
	Annotations:  &mcp.ToolAnnotations{ReadOnlyHint: true},
}

func (h handlers) getCars(
	ctx context.Context, _ *mcp.CallToolRequest, _ struct{},
) (*mcp.CallToolResult, formatting.Result[[]models.Car], error) {
	var cars []models.Car
	if err := h.session.Do(ctx, http.MethodGet, "/cars", nil, &cars); err != nil {
		return formatting.Error[[]models.Car](err)
	}
	return formatting.OK(cars, "Cars in the garage: %d.", len(cars))
}
