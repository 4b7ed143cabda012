package api

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"math"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"qauto-mcp/internal/local/store"
	"qauto-mcp/internal/models"
)

// request is one call of a handler.
type request struct {
	*http.Request
	// reply is for headers and cookies only.
	reply http.ResponseWriter
	// user is set by API.signedIn.
	user models.ID
	// mileageSetAt is when this request added a car or raised its mileage. It is zero if it did neither.
	mileageSetAt time.Time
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
func withBody(handle func(*request, fields) (any, error)) handler {
	return func(r *request) (any, error) {
		body, err := r.body()
		if err != nil {
			return nil, err
		}
		return handle(r, body)
	}
}

// body reads a JSON object, whatever the Content-Type says, or a form. No body is an empty object.
func (r *request) body() (fields, error) {
	raw, err := io.ReadAll(http.MaxBytesReader(r.reply, r.Body, models.MaxRequestBytes))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, refuse(http.StatusRequestEntityTooLarge, "Request body is larger than the limit of %d MiB", models.MaxRequestBytes>>20)
	}
	raw = bytes.TrimSpace(bytes.TrimPrefix(raw, []byte("\uFEFF")))

	body, ok := fields{}, err == nil && utf8.Valid(raw)
	switch {
	case !ok, len(raw) == 0: // there is nothing to decode
	case raw[0] != '{' && strings.HasPrefix(r.Header.Get("Content-Type"), "application/x-www-form-urlencoded"):
		body, ok = formFields(string(raw))
	default:
		ok = json.Unmarshal(raw, &body) == nil
	}
	if !ok {
		return nil, badRequest("Request body must be a JSON object in UTF-8")
	}
	return body, nil
}

func formFields(encoded string) (fields, bool) {
	form, err := url.ParseQuery(encoded)
	body := fields{}
	for name := range form {
		if !utf8.ValidString(form.Get(name)) {
			return nil, false
		}
		body[name], _ = json.Marshal(form.Get(name)) // a string always has a JSON form
	}
	return body, err == nil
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
func (r *request) dates() (models.DateRange, error) {
	from, fromErr := r.date("from")
	to, toErr := r.date("to")
	return models.DateRange{From: from, To: to}, cmp.Or(fromErr, toErr)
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
func (p parameters) page(size int64) (int64, store.Page) {
	number := max(p["page"], 1)
	return number, store.Page{Offset: min(number-1, math.MaxInt32) * size, Limit: size}
}
