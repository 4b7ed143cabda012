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

// HeaderLines are HTTP headers, each on a line as "Name: value".
type HeaderLines string

// Length is what a proxy usually takes for one header.
func (HeaderLines) Length() Range { return Range{0, 4000} }

// RawRequest is a REST request that no rule of ours has looked at.
type RawRequest struct {
	Method  Method
	Path    string
	Body    JSONText
	Headers HeaderLines
	// Anonymous sends no session.
	Anonymous bool
}

// RawReply is QAuto's answer to a RawRequest, with what a bug report needs. Its secrets are masked.
type RawReply struct {
	StatusCode int      `json:"statusCode" jsonschema:"QAuto's HTTP status."`
	Headers    []string `json:"headers" jsonschema:"The reply's headers, each as Name: value."`
	Body       string   `json:"body" jsonschema:"QAuto's reply, as text."`
	URL        string   `json:"url" jsonschema:"The request's address. The local garage answers there while its API is served."`
	Curl       string   `json:"curl" jsonschema:"The request as a command for a POSIX shell. Fill in each *** to run it."`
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
