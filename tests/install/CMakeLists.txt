# A project of its own, which knows elbowroom only as an installed package.
cmake_minimum_required(VERSION 3.25)
project(outsider LANGUAGES CXX)

find_package(elbowroom REQUIRED)
foreach(library geometry drawing)
  add_executable(uses_${library} uses_${library}.cpp)
  target_link_libraries(uses_${library} PRIVATE elbowroom::${library})
endforeach()
