package tools

import (
	"fmt"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/words"
)

// The arguments that tools of several subjects share.

type noArgs struct{}

// The three ways in which a tool takes a car.
type (
	requiredCar struct {
		Car string `json:"car" mistaken:"carId,id" jsonschema:"Car id, or a name such as BMW X5."`
	}
	optionalCar struct {
		Car string `json:"car,omitempty" mistaken:"carId,carName" jsonschema:"Id or name; optional with one car."`
	}
	carFilter struct {
		Car string `json:"car,omitempty" mistaken:"carId,carName,vehicle" jsonschema:"Id or name; default: all."`
	}
)

// dates is how a tool takes a range of days.
type dates struct {
	From models.Date `json:"from,omitempty" mistaken:"startDate,fromDate,dateFrom,since" jsonschema:"First day included."`
	To   models.Date `json:"to,omitempty" mistaken:"endDate,toDate,dateTo,until" jsonschema:"Last day included."`
}

// paging is how a tool takes a part of a list.
type paging struct {
	Limit  models.PageSize `json:"limit,omitempty" default:"20" jsonschema:"Most to list."`
	Offset models.Offset   `json:"offset,omitempty" default:"0" mistaken:"page" jsonschema:"Rows to skip; not a page."`
}

func (p paging) describe(listed, total int, noun string, settings models.Settings) string {
	text := fmt.Sprintf("Listed %d of %s, in %s and %s.", listed, words.Count(total, noun), settings.Currency.Label(),
		settings.DistanceUnits.Label())
	if end := int(p.Offset) + listed; end < total {
		text += fmt.Sprintf(" For older ones, set offset to %d.", end)
	}
	return text
}

// clearing is how an update_ tool empties fields.
type clearing struct {
	Clear models.FieldNames `json:"clear,omitempty" jsonschema:"Fields to empty, comma-separated."`
}
