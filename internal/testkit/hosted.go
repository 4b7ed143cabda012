package testkit

import (
	"cmp"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"qauto-mcp/internal/models"
)

// Hosted stands in for hosted QAuto. A request for anything that hosted QAuto lacks gets 404, and fails the test.
// The rest goes to the local API, and is answered as awkwardly as the evidence allows: short pages in a strange order,
// costs read back with six digits, a mileage that never comes down.
type Hosted struct {
	// URL is the base URL.
	URL string
	t   testing.TB
	api http.Handler

	mu        sync.Mutex
	requests  []string
	intercept Interceptor
	allowsRaw bool
	highest   map[any]float64 // the most mileage that each car has shown
}

// Interceptor stands between the server and Hosted. It may call next, or not.
type Interceptor func(w http.ResponseWriter, r *http.Request, next http.Handler)

// NewHosted starts one on loopback.
func NewHosted(t testing.TB) *Hosted {
	t.Helper()
	hosted := &Hosted{t: t, api: Local(t, NewDatabase(t)), highest: map[any]float64{}}
	listener := httptest.NewServer(hosted)
	t.Cleanup(func() {
		listener.CloseClientConnections()
		listener.Close()
	})
	hosted.URL = listener.URL + "/api"
	return hosted
}

// Account registers a test account, and returns the settings of a server that uses it.
func (h *Hosted) Account(t testing.TB, email string) Settings {
	t.Helper()
	SignUpREST(t, h.api, email)
	return Settings{"QAUTO_BASE_URL": h.URL, "QAUTO_EMAIL": email, "QAUTO_PASSWORD": Password}
}

// AllowRawRequests is for a test that sends odd requests with call_api. They still get 404, but do not fail the test.
// Hosted has to be told, because on the wire they look like the client's own.
func (h *Hosted) AllowRawRequests() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.allowsRaw = true
}

// Intercept sets the interceptor; nil removes it.
func (h *Hosted) Intercept(intercept Interceptor) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.intercept = intercept
}

// On intercepts only the next few requests whose route, such as "POST /cars", starts like this one.
func (h *Hosted) On(route string, times int, intercept Interceptor) {
	var mu sync.Mutex
	h.Intercept(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		mu.Lock()
		matches := times > 0 && strings.HasPrefix(Route(r), route)
		if matches {
			times--
		}
		mu.Unlock()
		if matches {
			intercept(w, r, next)
		} else {
			next.ServeHTTP(w, r)
		}
	})
}

// Count returns how many requests have had this route.
func (h *Hosted) Count(route string) (count int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, seen := range h.requests {
		if seen == route {
			count++
		}
	}
	return count
}

// Route is a request's method and its path below /api.
func Route(r *http.Request) string { return r.Method + " " + strings.TrimPrefix(r.URL.Path, "/api") }

func (h *Hosted) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h.mu.Lock()
	h.requests = append(h.requests, Route(r))
	intercept, allowsRaw := h.intercept, h.allowsRaw
	h.mu.Unlock()

	next := http.HandlerFunc(h.serve)
	if unknown := unknownToHosted(r); unknown != "" {
		next = notFound
		if !allowsRaw {
			h.t.Errorf("%s: hosted QAuto does not have %s", Route(r), unknown)
		}
	}
	if intercept != nil {
		intercept(w, r, next)
	} else {
		next(w, r)
	}
}

func notFound(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "application/json; charset=utf-8")
	w.WriteHeader(http.StatusNotFound)
	_ = json.NewEncoder(w).Encode(Args{"status": "error", "message": "Not found"}) // the caller may be gone
}

func (h *Hosted) serve(w http.ResponseWriter, r *http.Request) {
	r = r.Clone(r.Context())
	r.Header = withoutQuestions(r.Header)
	query := r.URL.Query()
	page, _ := strconv.Atoi(query.Get("page"))
	if Route(r) == "GET /expenses" {
		query.Set("page", "1")
		query.Set("limit", strconv.Itoa(models.LongestPage))
		r.URL.RawQuery = query.Encode()
	}

	local := httptest.NewRecorder()
	h.api.ServeHTTP(local, r)
	var reply map[string]any
	_ = json.Unmarshal(local.Body.Bytes(), &reply) // the local API always answers with an object
	records, isList := reply["data"].([]any)
	if !isList {
		records = []any{reply["data"]}
	} else if Route(r) == "GET /expenses" {
		records = oddPage(records, max(page, 1))
		reply["data"], reply["currentPage"] = records, max(page, 1)
	}
	for _, record := range records {
		if record, ok := record.(map[string]any); ok {
			h.distort(record, r.Method == http.MethodGet)
		}
	}
	for name := range strings.FieldsSeq(hostedReplyHeaders) {
		w.Header()[name] = local.Header()[name]
	}
	w.WriteHeader(local.Code)
	_ = json.NewEncoder(w).Encode(reply) // the caller may be gone
}

func oddPage(fills []any, page int) []any {
	const pageSize = 7
	scrambled := func(fill any) uint32 { return uint32(fill.(map[string]any)["id"].(float64)) * 2654435761 }
	slices.SortFunc(fills, func(a, b any) int { return cmp.Compare(scrambled(a), scrambled(b)) })
	return fills[min((page-1)*pageSize, len(fills)):min(page*pageSize, len(fills))]
}

func (h *Hosted) distort(record map[string]any, isRead bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	mileage, _ := record["mileage"].(float64)
	if cost, isFill := record["totalCost"].(float64); isFill {
		h.highest[record["carId"]] = max(h.highest[record["carId"]], mileage)
		if isRead {
			record["totalCost"] = json.Number(strconv.FormatFloat(cost, 'g', 6, 64))
		}
	} else if _, isCar := record["initialMileage"]; isCar {
		record["mileage"] = max(h.highest[record["id"]], mileage)
	}
}
