// Limits that only the chart readers apply, beside those of base/limits.h.
#pragma once

#include "base/limits.h"

// Gimmick charts end in stops of years, which nobody waits for. This keeps every
// time far inside 64 bits of microseconds.
#define LIMIT_CHART_TIMELINE_SECONDS 1e11
// Any number in a chart. Products of a few of them stay finite.
#define LIMIT_CHART_NUMBER 1e15
// Judge widths above this percentage are taken as this.
#define LIMIT_CHART_JUDGE_RANK 100000
#define LIMIT_JSON_VALUES 4000000
// Bar lines made up for a bmson that gives too few.
#define LIMIT_BMSON_ADDED_MEASURES 100000
