beatfall_module(settings PUBLIC labels.h language.h setting.h settings.h USES base platform)
