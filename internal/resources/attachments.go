package resources

import (
	"context"
	"strconv"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/toolkit"
)

var _ = declareOwn(handlers.readFile, toolkit.ResourceSpec{
	URI:         models.FileURIPrefix + "{id}",
	Name:        "attached_file",
	Title:       "Attached file",
	Description: "The bytes of a photo or PDF of the user's garage. A car, fill or cost lists its own in files.",
	Toolset:     models.LogbookTools,
})

func (h handlers) readFile(ctx context.Context, caller models.Caller, id string) (toolkit.Blob, error) {
	number, err := strconv.ParseInt(id, 10, 64)
	if err != nil {
		return toolkit.Blob{}, models.Errorf(models.InvalidInput, "A file's id is a number, and not %.40q.", id)
	}
	file, bytes, err := h.transfer.ReadFile(ctx, caller, models.ID(number))
	return toolkit.Blob{MIMEType: file.Type, Bytes: bytes}, err
}
