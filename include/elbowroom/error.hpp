#pragma once

#include <stdexcept>

namespace elbowroom {

/// The one exception that the library throws for bad input. Its message says what is wrong, and where.
/// "It does not fit" is a result, never an error.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace elbowroom
