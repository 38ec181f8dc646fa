"""Which rows the chart and the README name. Each is a topic, and a pattern that its work must match."""

# The jobs that the project's main goals were set for. Where several rows match, all are shown.
CHART = [
    ("drawing", r"(check|fix), 105,000 texts"),
    ("locate", r"A million points in (10 vertices|Austria|Canada|the counties)"),
    ("polygons", r"(Area|Centroid), (Austria|Canada|each county)"),
    ("polygons", r"Convex hull, a million in a (square|disc)"),
    ("reading", r"Read (WKT|GeoJSON): counties, .*"),
    ("overlay", r"boolean, (1,000 pairs of 8 to 20 vertices|4 pairs of .* \((Austria|Canada)\))"),
    ("overlay", r"union of (the counties|10,000 discs)"),
    ("overlay", r"offset of Canada by (0.01|0.3) degrees"),
    ("minkowski", r"(convex, 8 and 8|concave, (20 and 20|100 and 100|500 and 50)) vertices"),
    ("minkowski", r"a rectangle and 10?,000 obstacles, united"),
    ("delaunay", r"Delaunay, (1,000 points, 100 sets|a million, (uniform|clustered|grid))"),
    ("hulls", r"Concave hull, 100,000 points"),
    ("voronoi", r"Voronoi cells of 100,000 sites"),
    ("voronoi", r"Road surface, uniform sites, .*"),
    ("collide", r"Contact of 20,000 pairs of (boxes|octagons), (a call each|in a batch)"),
    ("collide", r"Intersects, (10,000 pairs of 8 to 20 vertices|1,077 vertices against 2,000 small)"),
    ("world", r"All pairs, 100,000 boxes"),
]

README = {
    "`check` of 105,000 texts": ("drawing", r"check, 105,000 texts"),
    "`fix` of the same": ("drawing", r"fix, 105,000 texts"),
    "Placing 1,500 crowded labels": ("labels", r"Labelling 1,500 points, placed"),
    "A million points in the US counties": ("locate", r"A million points in the counties"),
    "Booleans of 1,000 small pairs": ("overlay", r"boolean, 1,000 pairs of 8 to 20 vertices"),
    "Booleans of 4 pairs of 68,000 vertices": ("overlay", r"boolean, 4 pairs of .* \(Canada\)"),
    "Delaunay of a million points": ("delaunay", r"Delaunay, a million, uniform"),
}
