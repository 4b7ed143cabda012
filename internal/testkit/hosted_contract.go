package testkit

import (
	"bytes"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"qauto-mcp/internal/models"
)

// This file lists what hosted QAuto is known to have. Nothing here names an addition of the local API,
// so a new addition is refused too.

const hostedFill = "carId reportedAt mileage liters totalCost forceMileage"

// hostedRoutes has each route, with the names that its query and its body may hold.
var hostedRoutes = map[string]struct{ query, body string }{
	"POST /auth/signup":        {body: "name lastName email password repeatPassword"},
	"POST /auth/signin":        {body: "email password remember"},
	"GET /auth/logout":         {},
	"POST /auth/resetpassword": {body: "email"},

	"GET /users/current":  {},
	"GET /users/profile":  {},
	"PUT /users/profile":  {body: "name lastName dateBirth country photo"},
	"GET /users/settings": {},
	"PUT /users/settings": {body: "currency distanceUnits"},
	"PUT /users/email":    {body: "email password"},
	"PUT /users/password": {body: "oldPassword password repeatPassword"},
	"DELETE /users":       {},

	"GET /cars/brands":      {},
	"GET /cars/brands/{id}": {},
	"GET /cars/models":      {query: "carBrandId"},
	"GET /cars/models/{id}": {},

	"GET /cars":         {},
	"POST /cars":        {body: "carBrandId carModelId mileage"},
	"GET /cars/{id}":    {},
	"PUT /cars/{id}":    {body: "carBrandId carModelId mileage carCreatedAt"},
	"DELETE /cars/{id}": {},

	"GET /expenses":         {query: "carId page"},
	"POST /expenses":        {body: hostedFill},
	"GET /expenses/{id}":    {},
	"PUT /expenses/{id}":    {body: hostedFill},
	"DELETE /expenses/{id}": {},

	"GET /instructions":      {query: "carBrandId carModelId page"},
	"GET /instructions/{id}": {},
}

const (
	hostedRequestHeaders = "Accept Accept-Encoding Authorization Connection Content-Length Content-Type Cookie User-Agent"
	hostedReplyHeaders   = "Content-Type Retry-After Set-Cookie"
)

var idInPath = regexp.MustCompile(`/\d+$`)

// unknownToHosted names the first part of a request that hosted QAuto lacks. It is empty if there is none.
func unknownToHosted(r *http.Request) string {
	// QAuto's paths ignore case and a slash at the end.
	path, belowAPI := strings.CutPrefix(strings.ToLower(strings.TrimSuffix(r.URL.Path, "/")), "/api")
	route, found := hostedRoutes[r.Method+" "+idInPath.ReplaceAllString(path, "/{id}")]
	if !belowAPI || !found {
		return "this route"
	}
	if name, found := firstUnlisted(r.URL.Query(), route.query); found {
		return "the parameter " + name
	}
	if name, found := firstUnlisted(withoutQuestions(r.Header), hostedRequestHeaders); found {
		return "the header " + name
	}

	body, _ := io.ReadAll(r.Body) // a caller that has left sends a part of its body, which is no leak
	r.Body = io.NopCloser(bytes.NewReader(body))
	var fields map[string]any
	if len(body) > 0 && int64(len(body)) >= r.ContentLength && json.Unmarshal(body, &fields) != nil {
		return "a body other than a JSON object"
	}
	if name, found := firstUnlisted(fields, route.body); found {
		return "the field " + name
	}
	return ""
}

// withoutQuestions drops the two headers with which a client asks what a backend can do. A real server ignores them.
func withoutQuestions(header http.Header) http.Header {
	header = header.Clone()
	header.Del(models.ExtensionsHeader)
	if header.Get(models.RevisionHeader) == models.LatestRevision {
		header.Del(models.RevisionHeader)
	}
	return header
}

func firstUnlisted[M ~map[string]V, V any](given M, listed string) (name string, found bool) {
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if !slices.Contains(strings.Fields(listed), name) {
			return name, true
		}
	}
	return "", false
}
