add_library(poolgen_report STATIC charts.cpp html_report.cpp peer_times.cpp)
target_link_libraries(poolgen_report PUBLIC poolgen_generator PRIVATE poolgen_json)
set_property(SOURCE peer_times.cpp PROPERTY COMPILE_OPTIONS -O0)
