beatfall_module(chart USES base PACKAGES jansson)
