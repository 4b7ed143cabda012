package models

import "net/http"

// Method is an HTTP method.
type Method string

// Choices include some that QAuto does not use, since testers ask what it says to them.
func (Method) Choices() []string {
	return []string{
		http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete, http.MethodHead,
		http.MethodOptions,
	}
}

// RawRequest is a REST request that no rule of ours has looked at.
type RawRequest struct {
	Method Method
	Path   string
	Body   JSONText
}

// RawReply is QAuto's answer to a RawRequest.
type RawReply struct {
	StatusCode int    `json:"statusCode" jsonschema:"QAuto's HTTP status."`
	Body       string `json:"body" jsonschema:"QAuto's reply, as text."`
}

type (
	// SeededCars is how many cars of test data to make.
	SeededCars int
	// SeededFills is how many fills of test data to make for a car.
	SeededFills int
)

// Range is what one account can hold.
func (SeededCars) Range() Range { return Range{0, MaxCars} }

// Range keeps weekly fills within twenty years and an odometer's range.
func (SeededFills) Range() Range { return Range{0, 1000} }
