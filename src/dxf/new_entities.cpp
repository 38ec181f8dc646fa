#include "dxf/new_entities.hpp"

#include <fmt/format.h>

#include "elbowroom/error.hpp"

namespace elbowroom::dxf {
namespace {

/// Writes groups that are given as "code=value", parted by blanks.
std::string groups(std::string_view list) {
  std::string bytes;
  for (std::size_t at = 0; at < list.size();) {
    const std::size_t equals = list.find('=', at);
    const std::size_t end = std::min(list.find(' ', equals), list.size());
    bytes += fmt::format("{:>3}\r\n{}\r\n", list.substr(at, equals - at), list.substr(equals + 1, end - equals - 1));
    at = end + 1;
  }
  return bytes;
}

}  // namespace

std::vector<NewTextLine> lines_of(std::string_view words) {
  constexpr double line_spacing = 5.0 / 3;  // as in an MTEXT
  std::vector<NewTextLine> lines;
  for (int number = 0; !words.empty(); ++number) {
    const std::string_view line = words.substr(0, words.find_first_of("\r\n"));
    if (!trimmed(line).empty()) lines.push_back({text::escape_single_line(line), number * line_spacing});
    words.remove_prefix(line.size());
    words.remove_prefix(words.starts_with("\r\n") ? 2 : std::min<std::size_t>(words.size(), 1));
  }
  return lines;
}

std::vector<AttributeValue> attribute_values(const Document& document, std::uint32_t block, std::string_view words) {
  const Source& source = document.source();
  const Block& definition = source.blocks.at(block);
  const auto refuse = [&](std::string_view cause) {
    throw Error(fmt::format("{}: block \"{}\" {}", document.name, document.block_names[block], cause));
  };
  if (!definition.defined || definition.space != Block::Space::block) refuse("is not defined");

  std::vector<AttributeValue> values;
  Lettering lettering(document, source);
  RecordReader reader(source.file);
  for (const std::uint32_t offset : definition.definitions) {
    const Record& record = reader.read(offset);
    if (words.empty() || record.flag(70, 1)) {
      values.push_back({offset, std::string(lettering.content_of(record))});
    } else {
      values.push_back(
          {offset, record.has_embedded() ? text::escape_paragraphs(words) : text::escape_single_line(words)});
      words = {};
    }
  }
  if (!words.empty()) refuse("has no visible attribute to take the text");
  return values;
}

std::string blank_drawing() {
  int next_handle = 0x20;
  const auto table = [&](std::string_view name, int handle, std::string_view subclass,
                         std::initializer_list<std::string_view> entries) {
    std::string bytes =
        groups(fmt::format("0=TABLE 2={} 5={} 330=0 100=AcDbSymbolTable 70={}", name, handle, entries.size()));
    if (name == "DIMSTYLE") bytes += groups("100=AcDbDimStyleTable");
    for (const std::string_view entry : entries) {
      bytes += groups(fmt::format("0={} {}={:X} 330={} 100=AcDbSymbolTableRecord 100=AcDb{}TableRecord 2={}", name,
                                  name == "DIMSTYLE" ? 105 : 5, next_handle++, handle, subclass, entry));
    }
    return bytes + groups("0=ENDTAB");
  };
  const auto block = [&](std::string_view name, int owner) {
    next_handle += 2;
    return groups(fmt::format(
        "0=BLOCK 5={0:X} 330={2:X} 100=AcDbEntity 8=0 100=AcDbBlockBegin 2={3} 70=0 10=0 20=0 30=0 3={3} 1= "
        "0=ENDBLK 5={1:X} 330={2:X} 100=AcDbEntity 8=0 100=AcDbBlockEnd",
        next_handle - 2, next_handle - 1, owner, name));
  };

  // These are the tables and objects without which AutoCAD refuses a file.
  std::string bytes = groups(
      "0=SECTION 2=HEADER 9=$ACADVER 1=AC1024 9=$DWGCODEPAGE 3=ANSI_1252 9=$HANDSEED 5=100 0=ENDSEC "
      "0=SECTION 2=CLASSES 0=ENDSEC 0=SECTION 2=TABLES");
  bytes += table("VPORT", 8, "Viewport", {});
  bytes += table(
      "LTYPE", 5, "Linetype",
      {"ByBlock 70=0 3= 72=65 73=0 40=0", "ByLayer 70=0 3= 72=65 73=0 40=0", "Continuous 70=0 3= 72=65 73=0 40=0"});
  bytes += table("LAYER", 2, "Layer", {"0 70=0 62=7 6=Continuous 370=-3 390=F"});
  bytes += table("STYLE", 3, "TextStyle", {"Standard 70=0 40=0 41=1 50=0 71=0 42=2.5 3=arial.ttf 4="});
  bytes += table("VIEW", 6, "View", {});
  bytes += table("UCS", 7, "UCS", {});
  bytes += table("APPID", 9, "RegApp", {"ACAD 70=0"});
  bytes += table("DIMSTYLE", 4, "DimStyle", {"Standard 70=0"});
  const int model_space = next_handle;
  bytes += table("BLOCK_RECORD", 1, "Block", {"*Model_Space", "*Paper_Space"});
  bytes += groups("0=ENDSEC 0=SECTION 2=BLOCKS");
  bytes += block("*Model_Space", model_space);
  bytes += block("*Paper_Space", model_space + 1);
  return bytes + groups(
                     "0=ENDSEC 0=SECTION 2=ENTITIES 0=ENDSEC 0=SECTION 2=OBJECTS "
                     "0=DICTIONARY 5=C 330=0 100=AcDbDictionary 281=1 3=ACAD_GROUP 350=D 3=ACAD_PLOTSTYLENAME 350=E "
                     "0=DICTIONARY 5=D 330=C 100=AcDbDictionary 281=1 "
                     "0=ACDBDICTIONARYWDFLT 5=E 330=C 100=AcDbDictionary 281=1 3=Normal 350=F "
                     "100=AcDbDictionaryWithDefault 340=F 0=ACDBPLACEHOLDER 5=F 330=E 0=ENDSEC 0=EOF");
}

}  // namespace elbowroom::dxf
