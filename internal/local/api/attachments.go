package api

import (
	"io"
	"mime"
	"net/http"
	"strconv"
	"strings"

	"qauto-mcp/internal/local/ledger"
	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
)

// listFiles gives those of the records that kind and recordIds name. Otherwise it lists as for any kind of record.
func listFiles(r *request) (any, error) {
	query := r.URL.Query()
	if !query.Has("kind") && !query.Has("recordIds") {
		return listRecords(ledger.Files)(r)
	}
	kind := models.Kind(query.Get("kind"))
	if !kind.HasFiles() {
		return nil, badRequest(`"kind" must be car, fill or cost`)
	}
	var records []models.ID
	for text := range strings.SplitSeq(query.Get("recordIds"), ",") {
		id, err := strconv.ParseInt(text, 10, 64)
		if err != nil || len(records) == models.LongestPage {
			return nil, badRequest(`"recordIds" must be 1 to %d ids, with commas between them`, models.LongestPage)
		}
		records = append(records, models.ID(id))
	}
	files, err := r.book.FilesOf(r.Context(), kind, records)
	return paged{items: files, number: 1, total: len(files)}, err
}

// addContent takes the bytes themselves as its body, whatever the Content-Type says.
func addContent(r *request) (any, error) {
	if err := logbook.CheckFileSize(r.ContentLength); err != nil {
		return nil, err
	}
	bytes, err := io.ReadAll(io.LimitReader(r.Body, models.MaxFileBytes+1))
	if err != nil {
		return nil, badRequest("Request body did not arrive whole")
	}
	return r.book.AddContent(r.Context(), bytes)
}

// download is the one reply that is no JSON.
type download struct {
	file  models.File
	bytes []byte
}

func getContent(r *request) (any, error) {
	file, bytes, err := r.book.ReadFile(r.Context(), r.id())
	return download{file, bytes}, err
}

// write makes a browser save the file. A picture or a PDF can hold a page too, which must never run at this address.
func (d download) write(w http.ResponseWriter) {
	header := w.Header()
	header.Set("Content-Type", d.file.Type)
	header.Set("Content-Length", strconv.Itoa(len(d.bytes)))
	header.Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": d.file.SafeName()}))
	header.Set("Content-Security-Policy", "default-src 'none'; sandbox")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	header.Set("Cache-Control", "no-store")
	_, _ = w.Write(d.bytes) // fails only when the client has gone
}
