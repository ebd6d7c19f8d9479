/* global SwaggerUIBundle, SwaggerUIStandalonePreset */
window.onload = () =>
  SwaggerUIBundle({
    url: 'shelf.json',
    dom_id: '#swagger-ui',
    deepLinking: true,
    presets: [SwaggerUIBundle.presets.apis, SwaggerUIStandalonePreset],
    layout: 'StandaloneLayout',
  });
