// The ways in which programs write one and the same drawing.
#pragma once

#include <cstdint>
#include <sstream>
#include <string>
#include <vector>

namespace elbowroom::dxf {

/// `write` gets each code and value of a plain ASCII file, and returns their new bytes.
template <class Write>
std::string rewritten(const std::string& ascii, Write write) {
  std::istringstream lines(ascii);
  std::string result;
  for (std::string code, value; std::getline(lines, code) && std::getline(lines, value);) {
    result += write(std::stoi(code), value);
  }
  return result;
}

/// Knows only the codes below 100.
inline std::string as_binary(const std::string& ascii, std::size_t code_bytes) {
  const auto raw = [](auto number, std::size_t size) {
    return std::string(reinterpret_cast<const char*>(&number), size);
  };
  return std::string("AutoCAD Binary DXF\r\n\x1a\0", 22) + rewritten(ascii, [&](int code, const std::string& value) {
           return raw(code, code_bytes) + (code < 10   ? value + '\0'
                                           : code < 60 ? raw(std::stod(value), 8)
                                                       : raw(std::stoi(value), code < 90 ? 2 : 4));
         });
}

inline std::vector<std::string> spellings_of(const std::string& ascii) {
  const auto with = [&](const std::string& before, const std::string& end) {
    return rewritten(
        ascii, [&](int code, const std::string& value) { return before + std::to_string(code) + end + value + end; });
  };
  return {ascii,
          with("", "\n"),
          with("  ", "\r\n"),
          with("", "\r"),
          with("999\nEOF\n", "\n"),
          "\xEF\xBB\xBF" + ascii,
          ascii.substr(0, ascii.size() - 1),
          ascii + "\x1a trailing bytes",
          ascii.substr(ascii.find("  0\nSECTION\n  2\nENTITIES")),
          as_binary(ascii, 1),
          as_binary(ascii, 2)};
}

}  // namespace elbowroom::dxf
