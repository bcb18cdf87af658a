beatfall_module(rules USES chart)
