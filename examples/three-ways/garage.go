package main

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"qauto-mcp/data"
	"qauto-mcp/internal/models"
)

// garage does the work of all three ways. It keeps its cars in memory, so the lesson needs no QAuto.
type garage struct {
	mu   sync.Mutex
	cars []car
}

type car struct{ brandID, modelID, mileage int }

// add returns the car's id. If the garage has the same car, it adds nothing.
func (g *garage) add(wanted car) (id string, existed bool, err error) {
	isWanted := func(model models.Model) bool {
		return int(model.ID) == wanted.modelID && int(model.CarBrandID) == wanted.brandID
	}
	if !slices.ContainsFunc(data.Catalog.Models, isWanted) {
		return "", false, fmt.Errorf("brand %d has no model %d; see qauto://cars/catalog", wanted.brandID, wanted.modelID)
	}
	if wanted.mileage < 0 || wanted.mileage > 999_999 {
		return "", false, fmt.Errorf("mileage must be from 0 to 999999, not %d", wanted.mileage)
	}

	g.mu.Lock()
	defer g.mu.Unlock()
	if i := slices.Index(g.cars, wanted); i >= 0 {
		return strconv.Itoa(i + 1), true, nil
	}
	g.cars = append(g.cars, wanted)
	return strconv.Itoa(len(g.cars)), false, nil
}

// addAndTell is add for the two ways that answer with plain text.
func (g *garage) addAndTell(wanted car) (*mcp.CallToolResult, any, error) {
	id, existed, err := g.add(wanted)
	if err != nil {
		return nil, nil, err
	}
	text := fmt.Sprintf("Added car %s.", id)
	if existed {
		text = fmt.Sprintf("The garage already has it, as car %s.", id)
	}
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}}, nil, nil
}

var catalogResource = &mcp.Resource{
	URI:         "qauto://cars/catalog",
	Name:        "car_catalog",
	Title:       "Car catalog",
	Description: "All the brands and models that add_car accepts, with their ids.",
	MIMEType:    "application/json",
}

func readCatalog(context.Context, *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
	text, err := json.Marshal(data.Catalog)
	return &mcp.ReadResourceResult{Contents: []*mcp.ResourceContents{{Text: string(text)}}}, err
}
