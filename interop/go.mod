// Not a Go module. This file keeps the Go source that some npm packages ship out of the project's "./...".
module interop
