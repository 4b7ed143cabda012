package localapi

import (
	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

const instructionsPerPage = 8

func (a *API) listInstructions(r *request) (any, error) {
	query, err := r.query("carBrandId", "carModelId", "page")
	if err != nil {
		return nil, err
	}
	matching := lists.Filter(a.catalog.instructions, func(i models.Instruction) bool {
		return query.matches("carBrandId", i.CarBrandID) && query.matches("carModelId", i.CarModelID)
	})
	number, page := query.page(instructionsPerPage)
	end := min(page.Offset+page.Limit, int64(len(matching)))
	return paged{matching[min(page.Offset, end):end], number, len(matching)}, nil
}

func (a *API) getInstruction(r *request) (any, error) {
	id := r.id()
	if instruction, found := lists.Find(a.catalog.instructions, func(i models.Instruction) bool { return i.ID == id }); found {
		return instruction, nil
	}
	return nil, notFound("Instruction not found")
}
