// For proxies and other meshes with vertex colours, which Unity's own shaders ignore. It is lit from a fixed direction, so
// that it works in the built-in pipeline and in URP alike.
Shader "Croft/VertexColor"
{
    Properties
    {
        _Color ("Color", Color) = (1, 1, 1, 1)
        _MainTex ("Texture", 2D) = "white" {}
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" }
        Pass
        {
            CGPROGRAM
            #pragma vertex Vertex
            #pragma fragment Fragment
            #pragma multi_compile_instancing
            #include "UnityCG.cginc"

            float4 _Color;
            sampler2D _MainTex;

            struct Shaded
            {
                float4 place : SV_POSITION;
                float4 color : COLOR;
                float2 uv : TEXCOORD0;
            };

            Shaded Vertex(appdata_full given)
            {
                UNITY_SETUP_INSTANCE_ID(given);
                Shaded shaded;
                shaded.place = UnityObjectToClipPos(given.vertex);
                float light = 0.45 + 0.65 * saturate(dot(UnityObjectToWorldNormal(given.normal), float3(0.3, 0.85, -0.4)));
                shaded.color = float4(given.color.rgb * _Color.rgb * light, 1);
                shaded.uv = given.texcoord.xy;
                return shaded;
            }

            float4 Fragment(Shaded shaded) : SV_Target
            {
                return shaded.color * tex2D(_MainTex, shaded.uv);
            }
            ENDCG
        }
    }
}
