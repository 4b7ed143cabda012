package qauto

import (
	"context"
	"fmt"
	"net/http"
	"strings"

	"qauto-mcp/internal/models"
)

// FilesOf returns the files of some records of one kind. A backend without a logbook has none.
func (c *Client) FilesOf(ctx context.Context, records []models.Ref) ([]models.File, error) {
	if !c.Has.Logbook || len(records) == 0 {
		return nil, nil
	}
	ids := make([]string, len(records))
	for i, record := range records {
		ids[i] = record.ID.String()
	}
	path := fmt.Sprintf("/files?kind=%s&recordIds=%s", records[0].Kind, strings.Join(ids, ","))
	return fetch[[]models.File](ctx, c, get(path))
}

// Upload sends the bytes of a file that is still to be added. That changes no record, so it may be sent again.
func (c *Client) Upload(ctx context.Context, bytes []byte) (models.Content, error) {
	return fetch[models.Content](ctx, c, request{
		method: http.MethodPost, path: "/files/contents", body: bytes, harmless: true, binary: true,
		given: http.Header{"Content-Type": {"application/octet-stream"}},
	})
}

// Download returns the bytes of a file.
func (c *Client) Download(ctx context.Context, file models.File) ([]byte, error) {
	req := get("/files/" + file.ID.String() + "/content")
	req.binary, req.quiet, req.account = true, c.bulk, c.account
	var res response
	err := c.authorize(ctx, func(sid string) (err error) {
		req.sid = sid
		res, err = c.sendAndRetry(ctx, req)
		return err
	})
	if err == nil && int64(len(res.body)) != file.Size {
		err = c.notTheAPI(req, res)
	}
	return res.body, err
}
