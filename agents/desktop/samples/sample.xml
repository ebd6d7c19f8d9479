<?xml version="1.0" encoding="UTF-8"?>
<sample><item count="3">Apple</item></sample>
