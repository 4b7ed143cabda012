package models

// Toolset is a group of tools that MCP_TOOLSETS switches on or off together.
type Toolset string

// The toolsets.
const (
	AccountTools Toolset = "account"
	CarTools     Toolset = "cars"
	FuelTools    Toolset = "fuel"
	FileTools    Toolset = "files"
	// LogbookTools also adds arguments to some tools of the other toolsets.
	LogbookTools Toolset = "logbook"
	TripTools    Toolset = "trips"
	QATools      Toolset = "qa"
)

// Choices lists every toolset.
func (Toolset) Choices() []string {
	return append(DefaultToolsets(false), names(TripTools, QATools)...)
}

// DefaultToolsets leaves out trips, which few drivers log, and the testers' tools, because they can empty a garage.
// For a remote backend it also leaves out the logbook, because hosted QAuto has none.
func DefaultToolsets(remote bool) []string {
	if remote {
		return names(AccountTools, CarTools, FuelTools, FileTools)
	}
	return append(DefaultToolsets(true), string(LogbookTools))
}
