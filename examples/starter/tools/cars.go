package tools

import (
	"context"
	"fmt"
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
		"A car of the same model and mileage is not added twice.",
	InputSchema:  models.AddCarSchema(),
	OutputSchema: models.AddCarResultSchema(),
	Annotations:  &mcp.ToolAnnotations{DestructiveHint: new(false)},
}

func (h handlers) addCar(
	ctx context.Context, _ *mcp.CallToolRequest, request models.AddCarRequest,
) (*mcp.CallToolResult, models.AddCarResult, error) {
	var cars []models.Car
	if err := h.session.Do(ctx, http.MethodGet, "/cars", nil, &cars); err != nil {
		return formatting.Error[models.AddCarResult](err)
	}
	for _, car := range cars {
		if car.BrandID == request.CarBrandID && car.ModelID == request.CarModelID && car.Mileage == request.Mileage {
			return nil, models.AddCarResult{Status: "already_exists", CarID: car.ID, Message: "Nothing was added."}, nil
		}
	}
	var car models.Car
	if err := h.session.Do(ctx, http.MethodPost, "/cars", request, &car); err != nil {
		return formatting.Error[models.AddCarResult](err)
	}
	message := fmt.Sprintf("Added %s %s.", car.Brand, car.Model)
	return nil, models.AddCarResult{Status: "added", CarID: car.ID, Message: message}, nil
}

type carsResult = formatting.Result[[]models.Car]

var getCarsTool = &mcp.Tool{
	Name:         "get_cars",
	Title:        "List user cars",
	Description:  "List the cars that the user has, with their ids and mileage.",
	InputSchema:  models.Schema[struct{}](),
	OutputSchema: models.Schema[carsResult](),
	Annotations:  &mcp.ToolAnnotations{ReadOnlyHint: true},
}

func (h handlers) getCars(
	ctx context.Context, _ *mcp.CallToolRequest, _ struct{},
) (*mcp.CallToolResult, carsResult, error) {
	var cars []models.Car
	if err := h.session.Do(ctx, http.MethodGet, "/cars", nil, &cars); err != nil {
		return formatting.Error[carsResult](err)
	}
	return formatting.OK(cars, "Cars in the garage: %d.", len(cars))
}
