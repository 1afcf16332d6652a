//! Draws counters, charts and maps from SVG templates.
