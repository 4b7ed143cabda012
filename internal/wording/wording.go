// Package wording turns facts into sentences. The pure packages find typed notes and violations,
// and only this package knows how they read in English. No code reads a sentence back.
package wording
