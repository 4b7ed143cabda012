package models

// Toolset is a group of tools that MCP_TOOLSETS switches on or off together.
type Toolset string

// The toolsets.
const (
	AccountTools Toolset = "account"
	CarTools     Toolset = "cars"
	FuelTools    Toolset = "fuel"
	FileTools    Toolset = "files"
	QATools      Toolset = "qa"
)

// Choices lists every toolset.
func (Toolset) Choices() []string { return append(DefaultToolsets(), string(QATools)) }

// DefaultToolsets leaves out the testers' tools, because they can empty a garage.
func DefaultToolsets() []string { return names(AccountTools, CarTools, FuelTools, FileTools) }
