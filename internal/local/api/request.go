package api

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"math"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"unicode/utf8"

	"qauto-mcp/internal/local/ledger"
	"qauto-mcp/internal/models"
)

// request is one call of a handler.
type request struct {
	*http.Request
	// reply is for headers and cookies only.
	reply  http.ResponseWriter
	ledger *ledger.Ledger
	// plain is true unless the request asks for the logbook. It gets QAuto's bodies and rules.
	plain bool
	// book is set by signedIn.
	book *ledger.Book
}

// id returns the {id} of the path. An invalid id gives 0, which no record has.
func (r *request) id() models.ID {
	id, err := strconv.ParseInt(r.PathValue("id"), 10, 64)
	if err != nil {
		return 0
	}
	return models.ID(id)
}

// withBody makes a handler of a function that needs the request's body.
func withBody(handle bodyHandler) handler {
	return func(r *request) (any, error) {
		body, err := r.body()
		if err != nil {
			return nil, err
		}
		if r.book != nil {
			r.book.Force = !r.plain && body.isTrue("forceMileage")
		}
		return handle(r, body)
	}
}

// body reads a JSON object, whatever the Content-Type says, or a form. No body is an empty object.
func (r *request) body() (*body, error) {
	raw, err := io.ReadAll(http.MaxBytesReader(r.reply, r.Body, models.MaxRequestBytes))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, refuse(http.StatusRequestEntityTooLarge,
			"Request body is larger than the limit of %d MiB", models.MaxRequestBytes>>20)
	}
	raw = bytes.TrimSpace(bytes.TrimPrefix(raw, []byte("\uFEFF")))
	switch {
	case err != nil || !utf8.Valid(raw):
		return nil, notAnObject()
	case len(raw) == 0:
		return jsonBody([]byte("{}"))
	case raw[0] != '{' && strings.HasPrefix(r.Header.Get("Content-Type"), "application/x-www-form-urlencoded"):
		return formBody(string(raw))
	}
	return jsonBody(raw)
}

func notAnObject() error { return badRequest("Request body must be a JSON object in UTF-8") }

func jsonBody(raw []byte) (*body, error) {
	b := &body{json: raw}
	if json.Unmarshal(raw, &b.fields) != nil {
		return nil, notAnObject()
	}
	return b, nil
}

func formBody(encoded string) (*body, error) {
	form, err := url.ParseQuery(encoded)
	if err != nil {
		return nil, notAnObject()
	}
	fields := map[string]string{}
	for name := range form {
		if fields[name] = form.Get(name); !utf8.ValidString(fields[name]) {
			return nil, notAnObject()
		}
	}
	raw, _ := json.Marshal(fields) // strings always have a JSON form
	return jsonBody(raw)
}

// query returns those of the named parameters that are given, as whole numbers.
func (r *request) query(names ...string) (parameters, error) {
	values, numbers := r.URL.Query(), parameters{}
	for _, name := range names {
		if text := values.Get(name); text != "" {
			number, err := strconv.ParseInt(text, 10, 64)
			if err != nil {
				return nil, badRequest("%q must be a whole number", name)
			}
			numbers[name] = number
		}
	}
	return numbers, nil
}

// dates returns the parameters from and to. Either may be left out.
func (r *request) dates() (dates models.DateRange, err error) {
	if dates.From, err = r.date("from"); err != nil {
		return dates, err
	}
	dates.To, err = r.date("to")
	return dates, err
}

func (r *request) date(name string) (models.Date, error) {
	text := r.URL.Query().Get(name)
	day, err := models.ParseDate(text)
	if err != nil && text != "" {
		return "", badRequest("%q must be a date, written YYYY-MM-DD", name)
	}
	return day, nil
}

type parameters map[string]int64

// matches reports whether a filter is absent or asks for this id.
func (p parameters) matches(filter string, id models.ID) bool {
	wanted, given := p[filter]
	return !given || wanted == int64(id)
}

// page returns the number of the page asked for, from 1, and its place in the list.
// Where a route takes them, limit replaces the usual size, and offset skips more.
func (p parameters) page(size int64) (int64, models.Page) {
	if p["limit"] > 0 {
		size = min(p["limit"], models.LongestPage)
	}
	number, skipped := max(p["page"], 1), min(max(p["offset"], 0), math.MaxInt32)
	return number, models.Page{Offset: min(number-1, math.MaxInt32)*size + skipped, Limit: size}
}
