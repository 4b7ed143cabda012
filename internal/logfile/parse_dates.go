package logfile

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"qauto-mcp/internal/models"
)

// writtenDate is what a cell means in each order of day and month. An order that gives no date is empty.
type writtenDate struct {
	dayFirst, monthFirst models.Date
	// yearFirst is a third meaning of a date such as 25-03-01.
	yearFirst models.Date
	// separator is set if the order matters.
	separator string
}

func (d writtenDate) valid() bool { return d.dayFirst != "" || d.monthFirst != "" }

func (d writtenDate) in(order models.DateOrder) models.Date {
	if order == models.MonthFirst {
		return d.monthFirst
	}
	return d.dayFirst
}

func certain(date models.Date) writtenDate { return writtenDate{dayFirst: date, monthFirst: date} }

// timeOfDay is dropped with its zone: the date stays as it was written.
var timeOfDay = lazyRegexp(`\d\d?:\d\d(:\d\d([.,]\d+)?)? ?([ap]\.?m\.?)? ?(z|utc|gmt|[ecmp][sd]t|[ce]es?t)? ?([+-]\d\d(:?\d\d)?\b)?`)

const ignoredDateWords = "t st nd rd th of at de 年 月 日 년 월 일 р г року рік года год о в mon tue tues wed thu thur thurs fri sat sun monday tuesday wednesday " +
	"thursday friday saturday sunday пн вт ср чт пт сб нд вс понеділок вівторок середа четвер пятниця субота неділя " +
	"понедельник вторник среда четверг пятница суббота воскресенье"

// monthNamed is 0 for a word that is no month.
func monthNamed(word string) int {
	return 1 + slices.IndexFunc([]string{
		"jan ene gen січ янв", "feb fev fév лют фев", "mar mär mrz mrt бер мар", "apr abr avr кві апр", "may mai mag mei тра май мая",
		"jun juin giu чер июн", "jul juil lug лип июл", "aug ago aoû сер авг", "sep set вер сен", "oct okt out ott жов окт",
		"nov лис ноя", "dec dez dic déc гру дек",
	}, func(stems string) bool { return startsWithOneOf(word, stems) })
}

// parseDate reads a date in any of the ways that people and programs write one.
func parseDate(c cell, from1904 bool) writtenDate {
	if date, err := models.ParseDate(clip(c.text)); err == nil {
		return certain(dateOf(date.Time().Year(), int(date.Time().Month()), date.Time().Day()))
	}
	// A date that lost its format is a count of days. These are the years 1982 to 2064.
	if n := parseNumber(c); 30_000 <= n.value && n.value < 60_000 && n.text[0] != '0' && n.currency == "" && n.unit == noUnit {
		return certain(models.Date(serialDate(n.value, from1904)))
	}
	// Programs count seconds, or milliseconds, since 1970. These are the years 2001 to 2033.
	if (len(c.text) == 10 || len(c.text) == 13) && c.text[0] == '1' && strings.Trim(c.text, digits) == "" {
		return certain(models.DateOf(time.Unix(int64(atoi(c.text[:10])), 0).UTC()))
	}
	text := timeOfDay().ReplaceAllString(strings.ReplaceAll(fold(c.text), "'", ""), " ")
	month := 0
	for _, word := range strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) }) {
		if isOneOf(word, ignoredDateWords) {
			continue
		}
		if month != 0 || monthNamed(word) == 0 {
			return writtenDate{}
		}
		month = monthNamed(word)
	}
	switch parts := digitRuns(text); {
	case month != 0 && len(parts) == 2 && len(parts[0]) == 4:
		return certain(dateOf(year(parts[0]), month, atoi(parts[1])))
	case month != 0 && len(parts) == 2:
		date := certain(dateOf(year(parts[1]), month, atoi(parts[0])))
		date.yearFirst = dateOf(year(parts[0]), month, atoi(parts[1]))
		return date
	case month == 0 && len(parts) == 1 && len(parts[0]) == len("yyyymmdd"):
		return certain(dateOf(year(parts[0][:4]), atoi(parts[0][4:6]), atoi(parts[0][6:])))
	case month == 0 && len(parts) == 3:
		_, afterFirst, _ := strings.Cut(text, parts[0])
		separator, _ := utf8.DecodeRuneInString(afterFirst)
		return numericDate(parts, string(separator))
	}
	return writtenDate{}
}

// joinDate makes one date of a day, a month and a year that have a column each. The month may be a word.
func joinDate(dayText, monthText, yearText string) cell {
	day, _ := wholeNumber(dayText)
	month, isNumber := wholeNumber(monthText)
	if !isNumber {
		month = monthNamed(fold(monthText))
	}
	written, _ := wholeNumber(yearText)
	date := dateOf(year(fmt.Sprintf("%02d", written)), month, day)
	if date == "" && dayText+monthText+yearText != "" {
		return cell{text: clip(fmt.Sprintf("day %s, month %s, year %s", dayText, monthText, yearText))}
	}
	return cell{text: string(date)}
}

func numericDate(parts []string, separator string) writtenDate {
	first, second := atoi(parts[0]), atoi(parts[1])
	yearFirst := dateOf(year(parts[0]), second, atoi(parts[2]))
	if len(parts[0]) == 4 {
		return certain(yearFirst)
	}
	return writtenDate{
		dayFirst:   dateOf(year(parts[2]), second, first),
		monthFirst: dateOf(year(parts[2]), first, second),
		yearFirst:  yearFirst,
		separator:  separator,
	}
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

// serialDate writes a spreadsheet's count of days as a date.
func serialDate(days float64, from1904 bool) string {
	const lastDay, halfSecond = 2_958_465, 0.5 / (24 * 60 * 60)
	if !(0 <= days && days <= lastDay) {
		return "#####" // as Excel shows it
	}
	moment, _ := excelize.ExcelDateToTime(math.Floor(days+halfSecond), from1904) // fails only below zero
	return moment.Format(time.DateOnly)
}
