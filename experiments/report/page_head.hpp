// The head of a report's page, with its styles for the screen and for print.
#pragma once

#include <string_view>

namespace sylver::cli {

inline constexpr std::string_view kPageHead = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<style>
html { font: 16px/1.45 Helvetica, Arial, sans-serif; color: #222; background: #fff }
body { max-width: 62rem; margin: 0 auto; padding: 0 1rem 2rem; overflow-wrap: break-word }
h1 { margin-bottom: .3rem }
h2 { border-bottom: 1px solid #ccc; margin: 2rem 0 .8rem }
h3 { margin: 1.2rem 0 .4rem }
p, dl { max-width: 48rem; margin: .6rem 0 }
a { color: #0b62a4 }
nav a { margin-right: 1rem; display: inline-block }
dt { font-weight: bold }
dd { margin: 0 0 .3rem 1.5rem }
.claims, .figures { display: grid; gap: .6rem 2rem; padding: 0; margin: 1rem 0;
  grid-template-columns: repeat(auto-fill, minmax(min(24rem, 100%), 1fr)) }
.claims li { list-style: none; border-left: 5px dotted #8a8a8a; padding: .1rem .7rem }
.claims .holds { border-left: 5px solid #0b62a4 }
.claims .false { border-left: 5px double #e08a00 }
.claims b, .claims code { display: block }
figure { margin: 0 0 1rem }
figure svg { width: 100%; max-width: 34rem; height: auto; display: block }
.note, figcaption { color: #555; font-size: .9rem }
summary { cursor: pointer; font-weight: bold; padding: .4rem 0 }
.scroll { overflow-x: auto; margin: .6rem 0 }
table { border-collapse: collapse; font-size: .9rem }
th, td { text-align: left; padding: .15rem .6rem; border-bottom: 1px solid #e6e6e6;
  white-space: nowrap; vertical-align: top }
.number { text-align: right }
.long { white-space: normal; min-width: 12rem }
@page { margin: 18mm }
@media print {
  html { font-size: 10pt }
  body { max-width: none; padding: 0 }
  nav { display: none }
  a { color: inherit; text-decoration: none }
  p, dl { max-width: none }
  h2, h3, h3 + .note, dt, summary { break-after: avoid }
  figure, .claims li, tr, .whole { break-inside: avoid }
  .claims, .figures { grid-template-columns: 1fr 1fr }
  .scroll { overflow: visible }
  table { font-size: 8pt }
  th, td { white-space: normal; padding: .1rem .5rem }
  .long { min-width: 0; overflow-wrap: anywhere }
  details:not([open]) summary { display: none }
}
</style>
)";

}  // namespace sylver::cli
