#include "elbowroom/report.hpp"

#include <algorithm>

#include "formats/text_writer.hpp"

namespace elbowroom {
namespace {

constexpr std::array statuses{Status::clear, Status::overlapping, Status::moved, Status::placed, Status::unresolved};

void write_json(TextWriter& out, Point point) {
  out << '[' << JsonNumber{point.x} << ',' << JsonNumber{point.y} << ']';
}

void write_json(TextWriter& out, std::uint32_t index) { out << index; }

void write_json(TextWriter& out, const Hit& hit) {
  out << R"({"type":)" << JsonString{hit.type} << R"(,"handle":)" << JsonString{hit.handle} << R"(,"layer":)"
      << JsonString{hit.layer};
  if (!hit.text.empty()) out << R"(,"text":)" << JsonString{hit.text};
  out << '}';
}

void write_json(TextWriter& out, const StyleReport& style) {
  out << R"({"name":)" << JsonString{style.name} << R"(,"font":)" << JsonString{style.font} << R"(,"widths":)"
      << JsonString{style.widths} << R"(,"factor":)" << JsonNumber{style.factor} << '}';
}

void write_json(TextWriter& out, const Report::Count& unread) {
  out << R"({"type":)" << JsonString{unread.type} << R"(,"count":)" << unread.count << '}';
}

void write_json(TextWriter& out, const std::ranges::range auto& items) {
  out << '[';
  for (const auto& item : items) {
    if (&item != items.data()) out << ',';
    write_json(out, item);
  }
  out << ']';
}

void write_json(TextWriter& out, const Segment& segment) { write_json(out, std::array{segment.from, segment.to}); }

template <class T>
void write_json(TextWriter& out, const std::optional<T>& value) {
  if (value) return write_json(out, *value);
  out << "null";
}

void write_json(TextWriter& out, const Meaning& meaning) {
  out << R"({"tie":")" << name_of(meaning.tie) << '"';
  if (meaning.anchor) write_json(out << R"(,"anchor":)", meaning.anchor);
  if (!meaning.owner.empty()) out << R"(,"owner":)" << JsonString{meaning.owner};
  if (meaning.group) write_json(out << R"(,"group":)", meaning.group);
  if (meaning.duplicate_of) write_json(out << R"(,"duplicate_of":)", meaning.duplicate_of);
  out << '}';
}

void write_json(TextWriter& out, const LabelReport& label) {
  out << R"({"text":)" << JsonString{label.text} << R"(,"handle":)" << JsonString{label.handle} << R"(,"layer":)"
      << JsonString{label.layer} << R"(,"layout":)" << JsonString{label.layout} << R"(,"status":")"
      << name_of(label.status) << '"';
  write_json(out << R"(,"box":)", label.box);
  write_json(out << R"(,"leader":)", label.leader);
  if (label.status == Status::moved) write_json(out << R"(,"move":)", label.move);
  const bool unresolved = label.status == Status::unresolved;
  if (unresolved || !label.reason.empty()) out << R"(,"reason":)" << JsonString{label.reason};
  if (unresolved || !label.hits.empty()) write_json(out << R"(,"hits":)", label.hits);
  write_json(out << R"(,"meaning":)", label.meaning);
  out << '}';
}

constexpr std::string_view csv_header =
    "index,text,handle,layer,layout,status,x,y,move_x,move_y,reason,hits,tie,anchor_x,anchor_y,owner,group,"
    "duplicate_of,leader_x1,leader_y1,leader_x2,leader_y2,x2,y2,x3,y3,x4,y4\r\n";

void write_fields(TextWriter& out, const std::optional<Point>& point) {
  point ? out << ',' << point->x << ',' << point->y : out << ",,";
}

void write_field(TextWriter& out, const std::optional<std::uint32_t>& index) {
  index ? out << ',' << *index : out << ',';
}

void write_row(TextWriter& out, const LabelReport& label, std::size_t index) {
  const auto corner = [&](int i) { return label.box ? std::optional((*label.box)[i]) : std::nullopt; };
  std::string hits;
  for (const Hit& hit : label.hits) hits.append(hits.empty() ? "" : " | ").append(hit.type).append(" ") += hit.handle;

  out << index << ',' << CsvField{label.text} << ',' << CsvField{label.handle} << ',' << CsvField{label.layer} << ','
      << CsvField{label.layout} << ',' << name_of(label.status);
  write_fields(out, corner(0));
  write_fields(out, label.move);
  out << ',' << CsvField{label.reason} << ',' << CsvField{hits} << ',' << name_of(label.meaning.tie);
  write_fields(out, label.meaning.anchor);
  out << ',' << CsvField{label.meaning.owner};
  write_field(out, label.meaning.group);
  write_field(out, label.meaning.duplicate_of);
  write_fields(out, label.leader ? std::optional(label.leader->from) : std::nullopt);
  write_fields(out, label.leader ? std::optional(label.leader->to) : std::nullopt);
  for (int i = 1; i < 4; ++i) write_fields(out, corner(i));
  out << "\r\n";
}

}  // namespace

std::string_view name_of(Status status) {
  constexpr std::array names{"clear", "overlapping", "moved", "placed", "unresolved"};
  return names.at(static_cast<std::size_t>(status));
}

std::string_view name_of(Meaning::Tie tie) {
  constexpr std::array names{"none", "point", "line", "frame", "leader", "fixed"};
  return names.at(static_cast<std::size_t>(tie));
}

std::size_t Report::count(Status status) const {
  return static_cast<std::size_t>(std::ranges::count(labels, status, &LabelReport::status));
}

std::string Report::json() const {
  TextWriter out;
  out << R"({"summary":{)";
  for (const Status status : statuses) {
    out << (status == statuses[0] ? "\"" : ",\"") << name_of(status) << "\":" << count(status);
  }
  write_json(out << "},\n\"styles\":", styles);
  write_json(out << ",\n\"unread\":", unread);
  out << ",\n\"labels\":[";
  out.each(labels.size(), [&](TextWriter& part, std::size_t i) { write_json(part << (i ? ",\n" : "\n"), labels[i]); });
  out << "\n]}\n";
  return out.take();
}

std::string Report::csv() const {
  // Excel reads a file as UTF-8 only if it starts with a byte order mark. Other programs are happier without one.
  const bool marked = !std::ranges::all_of(labels, [](const LabelReport& label) {
    return is_plain_ascii(label.text) && is_plain_ascii(label.layer) && is_plain_ascii(label.layout);
  });
  TextWriter out;
  out << (marked ? "\xEF\xBB\xBF" : "") << csv_header;
  out.each(labels.size(), [&](TextWriter& part, std::size_t i) { write_row(part, labels[i], i); });
  return out.take();
}

}  // namespace elbowroom
