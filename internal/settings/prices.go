package settings

import (
	"math"
	"strconv"
	"strings"

	"spotter/internal/text"
)

// Price is what a million tokens of one model cost, in the user's own currency.
type Price struct {
	Model                    string // "provider/model"
	Uncached, Cached, Output float64
}

func parsePrice(entry string) (Price, error) {
	fields := strings.Fields(entry)
	if len(fields) != 4 || !strings.Contains(fields[0], "/") {
		return Price{}, text.WantPrice.With(entry)
	}
	price := Price{Model: fields[0]}
	for i, amount := range []*float64{&price.Uncached, &price.Cached, &price.Output} {
		value, err := strconv.ParseFloat(fields[1+i], 64)
		if err != nil || value < 0 || math.IsNaN(value) || value > 1e9 {
			return Price{}, text.WantPrice.With(entry)
		}
		*amount = value
	}
	return price, nil
}

func checkPrice(entry string) error {
	_, err := parsePrice(entry)
	return err
}

// PriceOf returns the price that the user has set for "provider/model", if there is one.
func (a Advisors) PriceOf(model string) (Price, bool) {
	for _, entry := range a.Prices {
		if price, err := parsePrice(entry); err == nil && strings.EqualFold(price.Model, model) {
			return price, true
		}
	}
	return Price{}, false
}
