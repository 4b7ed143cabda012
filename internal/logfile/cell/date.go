package cell

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"qauto-mcp/internal/models"
)

// Date is what a cell means in each order of day and month. An order that gives no date is empty.
type Date struct {
	DayFirst, MonthFirst models.Date
	// YearFirst is a third meaning of a date such as 25-03-01.
	YearFirst models.Date
	// Separator is set if the order matters.
	Separator string
}

// IsValid reports whether one of the orders gives a date.
func (d Date) IsValid() bool { return d.DayFirst != "" || d.MonthFirst != "" }

// In returns the date in one order.
func (d Date) In(order models.DateOrder) models.Date {
	if order == models.MonthFirst {
		return d.MonthFirst
	}
	return d.DayFirst
}

func certain(date models.Date) Date { return Date{DayFirst: date, MonthFirst: date} }

// timeOfDay is dropped with its zone: the date stays as it was written.
var timeOfDay = regexp.MustCompile(
	`\d\d?:\d\d(:\d\d([.,]\d+)?)? ?([ap]\.?m\.?)? ?(z|utc|gmt|[ecmp][sd]t|[ce]es?t)? ?([+-]\d\d(:?\d\d)?\b)?`,
)

const ignoredDateWords = "t st nd rd th of at de 年 月 日 년 월 일 р г року рік года год о в " +
	"mon tue tues wed thu thur thurs fri sat sun monday tuesday wednesday thursday friday saturday sunday " +
	"пн вт ср чт пт сб нд вс понеділок вівторок середа четвер пятниця субота неділя " +
	"понедельник вторник среда четверг пятница суббота воскресенье"

var monthStems = []string{
	"jan ene gen січ янв", "feb fev fév лют фев", "mar mär mrz mrt бер мар", "apr abr avr кві апр",
	"may mai mag mei тра май мая", "jun juin giu чер июн", "jul juil lug лип июл", "aug ago aoû сер авг",
	"sep set вер сен", "oct okt out ott жов окт", "nov лис ноя", "dec dez dic déc гру дек",
}

// MonthNamed is 0 for a folded word that is no month.
func MonthNamed(word string) int {
	return 1 + slices.IndexFunc(monthStems, func(stems string) bool { return HasStem(word, stems) })
}

// ParseDate reads a date. from1904 says that the workbook counts its days from 1904, as old Macs did.
func ParseDate(c Cell, from1904 bool) Date {
	if date, err := models.ParseDate(Clip(c.Text)); err == nil {
		year, month, day := date.Time().Date()
		return certain(dateOf(year, int(month), day))
	}
	// A date that lost its format is a count of days. These are the years 1982 to 2064.
	n := ParseNumber(c)
	if 30_000 <= n.Value && n.Value < 60_000 && n.Text[0] != '0' && n.Currency == "" && n.Unit == NoUnit {
		return certain(models.Date(SerialDate(n.Value, from1904)))
	}
	// Programs count seconds, or milliseconds, since 1970. These are the years 2001 to 2033.
	if (len(c.Text) == 10 || len(c.Text) == 13) && c.Text[0] == '1' && strings.Trim(c.Text, Digits) == "" {
		return certain(models.DateOf(time.Unix(int64(atoi(c.Text[:10])), 0).UTC()))
	}
	text := dottedTime.ReplaceAllString(strings.ReplaceAll(Fold(c.Text), "'", ""), "$1")
	return writtenDate(timeOfDay.ReplaceAllString(text, " "))
}

// dottedTime follows a whole date, as in Finland: 10.01.2023 18.30.
var dottedTime = regexp.MustCompile(`^(\d+\D\d+\D\d+) +\d\d?\.\d\d(\.\d\d)?$`)

// writtenDate reads a folded date that has no time of day.
func writtenDate(text string) Date {
	month := 0
	for _, word := range strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) }) {
		if models.IsOneOf(word, ignoredDateWords) {
			continue
		}
		if month != 0 || MonthNamed(word) == 0 {
			return Date{}
		}
		month = MonthNamed(word)
	}
	switch parts := DigitRuns(text); {
	case month != 0 && len(parts) == 2 && len(parts[0]) == 4:
		return certain(dateOf(year(parts[0]), month, atoi(parts[1])))
	case month != 0 && len(parts) == 2:
		date := certain(dateOf(year(parts[1]), month, atoi(parts[0])))
		date.YearFirst = dateOf(year(parts[0]), month, atoi(parts[1]))
		return date
	case month == 0 && len(parts) == 1 && len(parts[0]) == len("yyyymmdd"):
		return certain(dateOf(year(parts[0][:4]), atoi(parts[0][4:6]), atoi(parts[0][6:])))
	case month == 0 && len(parts) == 3:
		_, afterFirst, _ := strings.Cut(text, parts[0])
		separator, _ := utf8.DecodeRuneInString(afterFirst)
		return numericDate(parts, string(separator))
	}
	return Date{}
}

func numericDate(parts []string, separator string) Date {
	first, second := atoi(parts[0]), atoi(parts[1])
	yearFirst := dateOf(year(parts[0]), second, atoi(parts[2]))
	if len(parts[0]) == 4 {
		return certain(yearFirst)
	}
	return Date{
		DayFirst:   dateOf(year(parts[2]), second, first),
		MonthFirst: dateOf(year(parts[2]), first, second),
		YearFirst:  yearFirst,
		Separator:  separator,
	}
}

// DateParts are a day, a month and a year that have a cell each. The month may be a word.
type DateParts struct{ Day, Month, Year string }

// Date is empty if the parts give none.
func (p DateParts) Date() models.Date {
	day, _ := WholeNumber(p.Day)
	month, isNumber := WholeNumber(p.Month)
	if !isNumber {
		month = MonthNamed(Fold(p.Month))
	}
	written, _ := WholeNumber(p.Year)
	return dateOf(year(fmt.Sprintf("%02d", written)), month, day)
}

func atoi(run string) int {
	n, _ := strconv.Atoi(run) // too many digits give a number that is too large for a day or month
	return n
}

// year reads two or four digits. Two lie between 1970 and 2069.
func year(run string) int {
	switch n := atoi(run); {
	case len(run) == 4:
		return n
	case len(run) != 2:
		return 0
	case n >= 70:
		return 1900 + n
	default:
		return 2000 + n
	}
}

// dateOf is empty for a day that does not exist, or is before 1901.
func dateOf(year, month, day int) models.Date {
	moment := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	if year <= 1900 || int(moment.Month()) != month || moment.Day() != day {
		return ""
	}
	return models.DateOf(moment)
}

// SerialDate writes a spreadsheet's count of days as a date.
func SerialDate(days float64, from1904 bool) string {
	const lastDay, halfSecond = 2_958_465, 0.5 / (24 * 60 * 60)
	if !(0 <= days && days <= lastDay) {
		return "#####" // as Excel shows it
	}
	moment, _ := excelize.ExcelDateToTime(math.Floor(days+halfSecond), from1904) // fails only below zero
	return moment.Format(time.DateOnly)
}
