package transfer

import (
	"bytes"
	"context"
	"io"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/logfile"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/qauto"
)

// exportZip writes the workbook with its records' files to the request's path. Without one it returns the zip.
func (t *Transfer) exportZip(ctx context.Context, caller models.Caller, request ExportRequest) (Export, []byte, error) {
	account, records, err := t.readRecords(ctx, caller, request)
	if err != nil {
		return Export{}, nil, err
	}
	api, err := t.sessions.API(ctx, caller)
	if err != nil {
		return Export{}, nil, err
	}
	if records.Files, err = t.filesAmong(ctx, caller, records); err != nil {
		return Export{}, nil, err
	}
	export := countExport(models.XLSX, "", records)
	export.Files, export.Holds[models.FileKind] = len(records.Files), len(records.Files)

	download := func(file models.File) ([]byte, error) { return api.Bulk().Download(ctx, file) }
	write := func(w io.Writer) error { return logfile.WriteZip(w, account, records, t.now(), download) }
	if request.Path != "" {
		export.Path, err = t.files.stream(request.Path, write)
		return export, nil, err
	}
	var size int64
	for _, file := range records.Files {
		size += file.Size
	}
	if size > models.MaxImportBytes { // it is refused before any file is read
		return Export{}, nil, t.tooLargeForAReply()
	}
	var content bytes.Buffer
	err = write(&content)
	return export, content.Bytes(), err
}

// filesAmong returns the files of some records.
func (t *Transfer) filesAmong(
	ctx context.Context, caller models.Caller, records logfile.Garage,
) ([]models.File, error) {
	api, err := t.sessions.API(ctx, caller)
	if err != nil {
		return nil, err
	}
	isAmong := map[models.Ref]bool{}
	for _, car := range records.Cars {
		isAmong[car.Ref()] = true
	}
	for _, fill := range records.Fills {
		isAmong[fill.Ref()] = true
	}
	for _, cost := range records.Costs {
		isAmong[cost.Ref()] = true
	}
	files, err := qauto.List[models.File](ctx, api, records.Cars...)
	return lists.Filter(files, func(file models.File) bool { return isAmong[file.Holder()] }), err
}
